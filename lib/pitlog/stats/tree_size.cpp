#include "pitlog/stats/tree_size.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "pitlog/store/scan.h"
#include "pitlog/support/hash.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostTreeRows = 200'000;
constexpr std::size_t kMostGamesToJudgeBy = 1'000'000;

// Every line of moves from the root that enough games played is a row of the tree. Transpositions only add more.
class LineCounter {
 public:
  LineCounter(const Position& root, const OpeningOptions& options) : root_(root), options_(options) {}

  template <Playable P>
  void follow(P position, const MoveLetters& moves) {
    const std::optional<P> root = narrow<P>(root_);
    visited_.clear();
    std::uint64_t line = 0;
    int depth = 0;
    for (std::size_t ply = 0; ply < moves.size() && depth < *options_.depth; ++ply) {
      const Move move = moves.move(ply);
      if (!position.is_legal(move)) return;
      if (depth > 0 || position == root) {
        // A game counts at its first visit only.
        if (std::ranges::count(visited_, position.hash()) > 0) return;
        ++depth;
        line = hash_words(line, static_cast<std::uint64_t>(move.code()));
        if (++games_by_line_[line] == options_.min_games) ++rows_;
      }
      if (GameOf<P>::kFacts.repeats()) visited_.push_back(position.hash());
      position.play(move);
    }
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t lines() const { return games_by_line_.size(); }

 private:
  const Position& root_;
  const OpeningOptions& options_;
  std::unordered_map<std::uint64_t, std::uint64_t> games_by_line_;
  std::vector<std::uint64_t> visited_;
  std::size_t rows_ = 0;
};

}  // namespace

void refuse_more_rows_than_can_be_shown(std::size_t rows) {
  if (rows <= kMostTreeRows) return;
  throw Error(
      say("the tree has more than {0} rows; lower --depth, or thin it with --min-games or --top", kMostTreeRows));
}

void refuse_huge_tree(const Connection& sql, PositionSearch& search, const Position& root,
                      const OpeningOptions& options) {
  constexpr std::size_t kMostLines = 10 * kMostTreeRows;  // for the sake of memory
  const auto choices = static_cast<double>(Position(root.rules()).legal_moves().size());
  const bool may_be_huge = std::pow(choices, options.depth.value_or(1)) > kMostTreeRows;
  if (!may_be_huge || options.top != SIZE_MAX) return;
  std::vector<std::int64_t> ids = std::move(search.find({root}, true)[0].ids);
  sort_ids(ids);
  ids.resize(std::min(ids.size(), kMostGamesToJudgeBy));
  LineCounter counter(root, options);
  for (GameScan game(sql, only_games(ids), GameScan::kMoves); game.next() && counter.lines() < kMostLines;) {
    std::visit([&](const auto& start) { counter.follow(start, game.moves()); }, game.fastest_start());
    refuse_more_rows_than_can_be_shown(counter.rows());
  }
}

}  // namespace pitlog
