#include "pitlog/games/kalah/board.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <numeric>
#include <tuple>

#include "pitlog/games/kalah/packed_board.h"
#include "pitlog/games/sowing_text.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/hash.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::array<Side, 2> kSides{Side::south, Side::north};

std::uint16_t parse_seeds(std::string_view text) {
  const auto count = parse_count(text);
  if (!count) throw RulesError(say("'{0}' is not a number of seeds", text.substr(0, 20)));
  return static_cast<std::uint16_t>(std::min(*count, KalahPosition::kMaxSeeds + 1));
}

}  // namespace

KalahPosition::KalahPosition(const RuleSet& rules) : rules_(rules), swap_ahead_(rules.pie() != Pie::off) {
  for (Row& pits : rows_) std::fill_n(pits.begin() + 1, rules.pits(), rules.seeds());
}

KalahPosition KalahPosition::parse(const RuleSet& rules, std::string_view text) {
  KalahPosition position(rules);
  const std::string lower = ascii_lower(text);
  const std::optional<SowingText> parts = SowingText::read(lower);
  if (!parts || !parts->has_mover() || (!parts->remark.empty() && parts->remark != "pie")) {
    throw RulesError(
        say("write a position as South's pits, North's pits, the stores and the side to move: {0}", position.text()));
  }
  for (const Side side : kSides) {
    const std::vector<std::string_view>& pits = parts->pits[index_of(side)];
    if (static_cast<int>(pits.size()) != rules.pits()) {
      throw RulesError(
          say("{0}'s row has {1} pits; {2} has {3}", side_name(side), pits.size(), rules.name(), rules.pits()));
    }
    position.row(side)[0] = parse_seeds(parts->stores[index_of(side)]);
    std::transform(pits.begin(), pits.end(), position.row(side).begin() + 1, parse_seeds);
  }
  position.mover_ = parts->mover == "n" ? Side::north : Side::south;
  position.over_ = parts->mover == "-";
  position.swap_ahead_ = !parts->remark.empty();
  if (position.swap_ahead_ && rules.pie() == Pie::off) {
    throw RulesError(say("the position says 'pie', but {0} has no pie rule", rules.name()));
  }
  if (position.total_seeds() > kMaxSeeds) {
    throw RulesError(say("a position holds at most {0} seeds", kMaxSeeds));
  }
  return position;
}

int KalahPosition::seeds_in_row(Side side) const {
  const Row& pits = rows_[index_of(side)];
  return std::accumulate(pits.begin() + 1, pits.end(), 0);
}

int KalahPosition::total_seeds() const {
  return seeds_in_row(Side::south) + seeds_in_row(Side::north) + store(Side::south) + store(Side::north);
}

bool KalahPosition::meets_end() const {
  return seeds_in_row(mover_) == 0 || (rules_.ending() == Ending::either && seeds_in_row(opponent(mover_)) == 0);
}

Refusal KalahPosition::refusal(Move move) const {
  if (over_) return Refusal::game_over;
  if (move == Move::swap()) {
    if (rules_.pie() == Pie::off) return Refusal::no_pie_rule;
    return swap_ahead_ && mover_ == Side::north ? Refusal::none : Refusal::swap_not_now;
  }
  if (move.is_ball() || move == Move::pass()) return Refusal::other_game;
  if (!move.is_sowing() || move.pit() > rules_.pits()) return Refusal::no_such_pit;
  return seeds(mover_, move.pit()) == 0 ? Refusal::empty_pit : Refusal::none;
}

MoveList KalahPosition::legal_moves() const {
  MoveList moves;
  for (int pit = 1; pit <= rules_.pits(); ++pit) {
    if (is_legal(Move::sow(pit))) moves.push_back(Move::sow(pit));
  }
  if (is_legal(Move::swap())) moves.push_back(Move::swap());
  return moves;
}

Effect KalahPosition::play(Move move) {
  assert(is_legal(move));
  Effect effect;
  if (move == Move::swap()) {
    std::swap(rows_[0], rows_[1]);
  } else {
    sow(move.pit(), effect);
  }
  if (mover_ == Side::north) swap_ahead_ = false;
  if (!effect.extra_move) mover_ = opponent(mover_);
  if (meets_end()) sweep(effect);
  return effect;
}

SowingPath KalahPosition::path_of(Move move) const {
  SowingPath path;
  Effect effect;
  if (move.is_sowing()) KalahPosition(*this).sow(move.pit(), effect, &path);
  return path;
}

void KalahPosition::sow(int pit, Effect& effect, SowingPath* path) {
  effect.sown = seeds(mover_, pit);
  Side side = mover_;
  // A relay ends, since each lap leaves a seed in the store.
  do {
    std::tie(side, pit) = sow_once(side, pit, path);
  } while (rules_.has_relays() && pit != 0 && seeds(side, pit) > 1);

  if (pit == 0) {
    const bool opens_pie = swap_ahead_ && mover_ == Side::south && rules_.pie() == Pie::sowing;
    effect.extra_move = rules_.has_extra_moves() && !opens_pie;
  } else if (seeds(side, pit) == 1) {
    capture(side, pit, effect);
  }
}

// Returns where the last seed fell. Pit 0 is the store, and only the mover's own follows the last pit of a row.
std::pair<Side, int> KalahPosition::sow_once(Side side, int pit, SowingPath* path) {
  if (path != nullptr) path->push_back({{side, pit}});
  for (int hand = std::exchange(row(side)[pit], 0); hand > 0; --hand) {
    if (pit == rules_.pits() && side == mover_) {
      pit = 0;
    } else if (pit == 0 || pit == rules_.pits()) {
      side = opponent(side);
      pit = 1;
    } else {
      ++pit;
    }
    ++row(side)[pit];
    if (path != nullptr) path->back().push_back({side, pit});
  }
  return {side, pit};
}

void KalahPosition::capture(Side side, int pit, Effect& effect) {
  const Capture rule = rules_.capture();
  std::uint16_t& facing = row(opponent(side))[facing_pit(pit)];
  if (rule == Capture::none || (side != mover_ && rule != Capture::any)) return;
  if (facing == 0 && rule != Capture::empty) return;

  effect.captured = std::exchange(facing, 0);
  if (rule != Capture::facing) effect.captured += std::exchange(row(side)[pit], 0);
  effect.capture_row = side;
  effect.capture_pit = pit;
  row(mover_)[0] += effect.captured;
}

void KalahPosition::sweep(Effect& effect) {
  const int south = seeds_in_row(Side::south);
  const int north = seeds_in_row(Side::north);
  // One row is empty, so giving each side the other's row gives everything to the finisher.
  if (rules_.leftover() == Leftover::owner) effect.swept = {south, north};
  if (rules_.leftover() == Leftover::finisher) effect.swept = {north, south};
  for (const Side side : kSides) {
    const int stored = store(side) + effect.swept.of(side);
    row(side) = {};
    row(side)[0] = static_cast<std::uint16_t>(stored);
  }
  effect.extra_move = false;
  over_ = true;
  swap_ahead_ = false;
  mover_ = Side::south;
}

bool KalahPosition::may_reach(const KalahPosition& target) const {
  return swap_ahead_ ||
         (store(Side::south) <= target.store(Side::south) && store(Side::north) <= target.store(Side::north));
}

std::uint64_t KalahPosition::hash() const {
  // The position index stores hashes, so they do not depend on whether the packed board knows these rules.
  if (PackedKalah::has_room_for(*this)) return PackedKalah::hash_of(*this);
  std::uint64_t hash = index_of(mover_);
  for (std::size_t pit = 0; pit < rows_[0].size(); ++pit) {
    hash = hash_words(hash, static_cast<std::uint64_t>(rows_[0][pit]) << 16 | rows_[1][pit]);
  }
  return hash;
}

std::string KalahPosition::text() const {
  constexpr std::size_t kLongestCount = 5;  // with what follows it
  std::array<char, kLongestCount*(2 * Move::kMaxPit + 2) + 1> letters{};
  char* end = letters.data();
  // Whether a count has two digits cannot be predicted, so the tens are always written, and then perhaps written over.
  const auto put = [&end](unsigned count, char after) {
    if (count >= 100) [[unlikely]] {
      end = std::to_chars(end, end + kLongestCount, count).ptr;
      *end++ = after;
      return;
    }
    *end = static_cast<char>('0' + count / 10);
    end += count >= 10 ? 1 : 0;
    *end++ = static_cast<char>('0' + count % 10);
    *end++ = after;
  };
  for (const Side side : kSides) {
    for (int pit = 1; pit <= rules_.pits(); ++pit) put(seeds(side, pit), ',');
    end[-1] = side == Side::south ? '/' : ' ';
  }
  put(store(Side::south), '-');
  put(store(Side::north), ' ');
  const char mover = mover_ == Side::south ? 's' : 'n';
  *end++ = over_ ? '-' : mover;
  std::string text(letters.data(), end);
  if (swap_ahead_) text += " pie";
  return text;
}

}  // namespace pitlog
