#include "pitlog/stats/tree_size.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "pitlog/store/scan.h"
#include "pitlog/support/counts.h"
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

  // The first `left_out` plies count for no row, and then neither does the rest of their line.
  template <Playable P>
  void add(P position, const GameScan& game, std::size_t left_out) {
    const MoveLetters moves = game.moves();
    const std::optional<P> root = narrow<P>(root_);
    visited_.clear();
    Line line{static_cast<std::uint32_t>(moves_.size()), 0, PackedOutcome::of(game.result(), game.margin(), false)};
    for (std::size_t ply = 0; ply < moves.size() && line.size < longest_; ++ply) {
      const Move move = moves.move(ply);
      if (!position.is_legal(move)) break;
      if (line.size > 0 || position == root) {
        // A game counts at its first visit only.
        if (ply < left_out || std::ranges::count(visited_, position.hash()) > 0) break;
        ++line.size;
        moves_.push_back({move, position.mover()});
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
    PackedOutcome outcome;
  };
  using Group = std::span<Line>;  // lines that begin alike

  // Splits a group by the move at `ply`, and appends the parts that are rows.
  void append_rows(Group group, std::uint32_t ply, std::vector<Group>& rows) const {
    const auto goes_on = [&](const Line& line) { return line.size > ply; };
    Group rest(group.begin(), std::partition(group.begin(), group.end(), goes_on));
    const auto first_row = std::ssize(rows);
    while (!rest.empty()) {
      const Move move = moves_[rest[0].first + ply].move;
      const auto plays_it = [&](const Line& line) { return moves_[line.first + ply].move == move; };
      const Group row(rest.begin(), std::partition(rest.begin(), rest.end(), plays_it));
      if (row.size() >= options_.min_games) rows.push_back(row);
      rest = rest.subspan(row.size());
    }
    if (rows.size() - first_row <= options_.top) return;
    std::ranges::sort(rows.begin() + first_row, rows.end(), {}, [&](Group row) { return place_of(row, ply); });
    rows.resize(first_row + options_.top);
  }

  // The least is listed first.
  [[nodiscard]] std::pair<double, Move> place_of(Group row, std::uint32_t ply) const {
    Tally tally;
    for (const Line& line : row) tally.add(line.outcome.result(), line.outcome.margin());
    const Ply played = moves_[row[0].first + ply];
    return {-rank_of(tally, played.side, options_.order), played.move};
  }

  const Position& root_;
  const OpeningOptions& options_;
  std::uint32_t longest_;  // that a new line is followed
  std::vector<Ply> moves_;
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
  const bool is_thinned = options.top != SIZE_MAX;
  // All the games may rank close moves otherwise than these lines do, so there must then be rows to spare.
  const std::size_t margin = is_thinned ? 2 : 1;

  std::vector<std::int64_t> ids = std::move(search.find({root}, true)[0].ids);
  sort_ids(ids);
  PlayedLines lines(root, options);
  GameScan game(sql, only_games(ids),
                GameScan::kMoves | GameScan::kScore | (options.with_imposed ? 0U : GameScan::kTags));
  // The games that are looked at are doubled until the rows are too many. Rows grow about in step with games at most,
  // so it gives up when, at twice the rate so far, all the games would still stay within the limit.
  for (std::size_t wanted = std::size_t{1} << 16;; wanted *= 2) {
    while (lines.games() < wanted && lines.plies() < kMostPlies && game.next()) {
      const std::size_t left_out = options.with_imposed ? 0 : game.imposed_plies();
      std::visit([&](const auto& start) { lines.add(start, game, left_out); }, game.fastest_start());
    }
    const std::size_t rows = lines.count_rows(margin * kMostTreeRows) / margin;
    if (is_thinned && rows > kMostTreeRows) {
      throw Error(
          say("to judge by {0}, the tree has far more than {1} rows; lower --depth or --top, or raise --min-games",
              count_of(lines.games(), nouns::kGames), kMostTreeRows));
    }
    refuse_more_rows_than_can_be_shown(rows);
    if (lines.games() < wanted || 2 * rows * ids.size() < kMostTreeRows * lines.games()) return;
  }
}

}  // namespace pitlog
