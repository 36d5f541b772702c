#include "pitlog/games/kalah/solve/solver_tables.h"

#include <algorithm>

#include "pitlog/games/kalah/game.h"

namespace pitlog {
namespace {

// Tuning. None of these changes a proved value: only the time and memory that it takes, and estimates.

// The bytes of the largest tablebase that is built unasked. With six pits, that is 22 seeds, or 23 for many positions.
constexpr std::uint64_t kUsualTablebaseBytes = std::uint64_t{600} << 20;
constexpr std::uint64_t kTablebaseBytesForMany = std::uint64_t{900} << 20;
// With more seeds in play than this, it is worth loading a larger tablebase than would be built.
constexpr int kMostSeedsForSmallTablebase = 36;
// With fewer, a proof takes less time than reading the book, unless the position is early.
constexpr int kLeastSeedsForBook = 32;
// Of the memory, the tablebase may take half, proved bounds a quarter, and estimated ones a part of that.
constexpr int kProvedBytesPerEstimated = 8;

// It doubles with every two seeds, from 64 KB.
std::uint64_t transposition_bytes_for(int seeds, const SolverLimits& limits) {
  const int bits = seeds / 2 + (limits.thorough || limits.for_many ? 4 : 2);
  return std::min(std::uint64_t{1} << std::clamp(bits, 16, 40), limits.memory / 4);
}

// A tablebase takes time to build, so a small position gets a small one: of somewhat under half its seeds.
int tablebase_seeds_for(int seeds, const SolverLimits& limits) {
  constexpr int kLeastSeedsForLongProofs = 48;
  if (limits.for_many && seeds >= kLeastSeedsForLongProofs) return seeds / 2 - 1;
  const int fewer = limits.thorough || limits.for_many ? 2 : 4;
  return std::max(seeds / 2 - fewer, std::min(seeds / 3, 12));
}

}  // namespace

SolverTables::SolverTables(const RuleSet& rules, const SolverLimits& limits)
    : rules_(rules), limits_(limits), net_(KalahNet::of(rules)) {}

const KalahNet* SolverTables::net_for(const KalahPosition& position) const {
  const bool fits = net_ != nullptr && PackedKalah::fits(position) && seeds_in_play(position) <= net_->most_seeds;
  return fits ? net_ : nullptr;
}

bool SolverTables::is_early(const KalahPosition& position) const {
  const int seeds_at_start = 2 * rules_.pits() * rules_.seeds();
  return 4 * seeds_in_play(position) >= 3 * seeds_at_start;
}

ProofBook& SolverTables::book() {
  if (!book_) {
    book_.emplace(rules_);
    if (proved_) book_->copy_into(*proved_);
  }
  return *book_;
}

void SolverTables::prepare(const KalahPosition& position) {
  const int seeds = seeds_in_play(position);
  prepare_transpositions(seeds);
  prepare_tablebase(seeds);
  if (seeds >= kLeastSeedsForBook || is_early(position)) book();
}

void SolverTables::prepare_transpositions(int seeds) {
  const std::size_t bytes = transposition_bytes_for(seeds, limits_);
  if (bytes <= proved_bytes_) return;
  proved_bytes_ = bytes;
  proved_.emplace(bytes);
  estimated_.emplace(bytes / kProvedBytesPerEstimated);
  if (book_) book_->copy_into(*proved_);
}

void SolverTables::prepare_tablebase(int seeds) {
  if (rules_.pits() > PackedKalah::kMaxPits || !PackedKalah::knows(rules_)) return;
  const int most_to_load = Tablebase::seeds_within(rules_.pits(), limits_.memory / 2);
  const std::uint64_t unasked = limits_.for_many ? kTablebaseBytesForMany : kUsualTablebaseBytes;
  const int most_to_build =
      limits_.thorough ? most_to_load : std::min(most_to_load, Tablebase::seeds_within(rules_.pits(), unasked));
  const int wanted = std::min(most_to_build, tablebase_seeds_for(seeds, limits_));
  const int sought = seeds > kMostSeedsForSmallTablebase ? most_to_load : wanted;
  if (tablebase_ && tablebase_->seeds() >= wanted && tablebase_seeds_sought_ >= sought) return;
  tablebase_ = Tablebase(rules_, wanted, sought);  // it takes over the levels of the one before
  tablebase_seeds_sought_ = sought;
}

void SolverTables::equip(SearchContext& context, const KalahPosition& position) {
  assert(proved_ && estimated_);
  const bool is_proof = context.width == 0;
  context.transpositions = is_proof ? &*proved_ : &*estimated_;
  context.tablebase = tablebase_ && PackedKalah::fits(position) ? &*tablebase_ : nullptr;
  context.net = net_for(position);
  context.book = is_proof && book_ ? &*book_ : nullptr;
  context.has_parity = Kalah::stores_every_seed(rules_);
}

}  // namespace pitlog
