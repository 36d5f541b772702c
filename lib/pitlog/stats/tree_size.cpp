#include "pitlog/stats/tree_size.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "pitlog/store/scan.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostTreeRows = 200'000;

// The lines that games played from the root. Each that enough of them played is a row of the tree, and transpositions
// only add more.
class PlayedLines {
 public:
  PlayedLines(const Position& root, const OpeningOptions& options)
      : root_(root), options_(options), longest_(*options.depth) {}

  template <Playable P>
  void add(P position, const MoveLetters& moves) {
    const std::optional<P> root = narrow<P>(root_);
    visited_.clear();
    Line line{static_cast<std::uint32_t>(moves_.size()), 0};
    for (std::size_t ply = 0; ply < moves.size() && line.size < longest_; ++ply) {
      const Move move = moves.move(ply);
      if (!position.is_legal(move)) break;
      if (line.size > 0 || position == root) {
        // A game counts at its first visit only.
        if (std::ranges::count(visited_, position.hash()) > 0) break;
        ++line.size;
        moves_.push_back(static_cast<std::uint16_t>(move.code()));
      }
      if (GameOf<P>::kFacts.repeats()) visited_.push_back(position.hash());
      position.play(move);
    }
    lines_.push_back(line);
  }

  [[nodiscard]] std::size_t games() const { return lines_.size(); }
  [[nodiscard]] std::size_t plies() const { return moves_.size(); }

  // It stops at the depth at which there are more than `enough`.
  std::size_t count_rows(std::size_t enough) {
    std::size_t rows = 0;
    std::vector<Group> level{lines_};
    std::uint32_t ply = 0;
    for (; !level.empty() && rows <= enough; ++ply) {
      std::vector<Group> next;
      for (const Group group : level) append_rows(group, ply, next);
      rows += next.size();
      level = std::move(next);
    }
    // More games make few rows that are much deeper.
    constexpr std::uint32_t kPliesToSpare = 3;
    longest_ = std::min<std::uint32_t>(*options_.depth, ply + kPliesToSpare);
    return rows;
  }

 private:
  struct Line {
    std::uint32_t first;  // in `moves_`
    std::uint32_t size;
  };
  using Group = std::span<Line>;  // lines that begin alike

  // Splits a group by the move at `ply`, and appends the parts that are rows.
  void append_rows(Group group, std::uint32_t ply, std::vector<Group>& rows) const {
    const auto goes_on = [&](const Line& line) { return line.size > ply; };
    Group rest(group.begin(), std::partition(group.begin(), group.end(), goes_on));
    const auto first_row = std::ssize(rows);
    while (!rest.empty()) {
      const std::uint16_t move = moves_[rest[0].first + ply];
      const auto plays_it = [&](const Line& line) { return moves_[line.first + ply] == move; };
      const Group row(rest.begin(), std::partition(rest.begin(), rest.end(), plays_it));
      if (row.size() >= options_.min_games) rows.push_back(row);
      rest = rest.subspan(row.size());
    }
    if (rows.size() - first_row <= options_.top) return;
    std::ranges::sort(rows.begin() + first_row, rows.end(), std::greater(), &Group::size);
    rows.resize(first_row + options_.top);
  }

  const Position& root_;
  const OpeningOptions& options_;
  std::uint32_t longest_;  // that a new line is followed
  std::vector<std::uint16_t> moves_;
  std::vector<Line> lines_;
  std::vector<std::uint64_t> visited_;
};

}  // namespace

void refuse_more_rows_than_can_be_shown(std::size_t rows) {
  if (rows <= kMostTreeRows) return;
  throw Error(
      say("the tree has more than {0} rows; lower --depth, or thin it with --min-games or --top", kMostTreeRows));
}

void refuse_huge_tree(const Connection& sql, PositionSearch& search, const Position& root,
                      const OpeningOptions& options) {
  constexpr std::size_t kMostPlies = std::size_t{1} << 27;  // for the sake of memory
  const std::size_t choices = std::min(Position(root.rules()).legal_moves().size(), options.top);
  if (std::pow(choices, options.depth.value_or(1)) <= kMostTreeRows) return;
  // Only the counts of the moves tell which are at the top.
  const bool is_thinned = options.top != SIZE_MAX;
  if (is_thinned && options.order != OpeningOrder::games) return;
  // All the games may rank close moves otherwise than these lines do, so there must then be rows to spare.
  const std::size_t margin = is_thinned ? 2 : 1;

  std::vector<std::int64_t> ids = std::move(search.find({root}, true)[0].ids);
  sort_ids(ids);
  PlayedLines lines(root, options);
  GameScan game(sql, only_games(ids), GameScan::kMoves);
  // The games that are looked at are doubled until the rows are too many. Rows grow about in step with games at most,
  // so it gives up when, at twice the rate so far, all the games would still stay within the limit.
  for (std::size_t wanted = std::size_t{1} << 16;; wanted *= 2) {
    while (lines.games() < wanted && lines.plies() < kMostPlies && game.next()) {
      std::visit([&](const auto& start) { lines.add(start, game.moves()); }, game.fastest_start());
    }
    const std::size_t rows = lines.count_rows(margin * kMostTreeRows) / margin;
    refuse_more_rows_than_can_be_shown(rows);
    if (lines.games() < wanted || 2 * rows * ids.size() < kMostTreeRows * lines.games()) return;
  }
}

}  // namespace pitlog
