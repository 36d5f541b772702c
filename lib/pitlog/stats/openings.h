// The opening explorer: what was played in a position and how it went, and the same for the positions that follow.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/store/position_search.h"

namespace pitlog {

enum class OpeningOrder { games, score, margin, move };

struct OpeningOptions {
  std::optional<int> depth;
  std::uint64_t min_games = 1;
  std::size_t top = SIZE_MAX;
  OpeningOrder order = OpeningOrder::games;
  /// Whether moves that a match's opening imposed count like those that a player chose.
  bool with_imposed = true;
};

struct OpeningRow {
  Move move;
  Tally tally;
  std::optional<std::size_t> next;  ///< the node of the position that it leads to, if the tree goes on
  std::optional<int> perfect;       ///< its value for the mover, if that has been proved
};

/// A row's node counts all the games that reached its position, so it may have more games than the row.
struct OpeningNode {
  Position position;
  Tally total;
  Tally ended;
  std::vector<OpeningRow> rows;
  std::uint64_t imposed = 0;  ///< the games that are left out, because their move here was imposed
};

/// Of a move whose games went so: the greater, the sooner it is listed. Equals go in the order of the moves.
double rank_of(const Tally& tally, Side mover, OpeningOrder order);

OpeningNode make_node(const Position& position, const Visits& visits, const OpeningOptions& options);

/// The root is node 0. A position that several orders of moves reach at the same depth is one node.
/// Throws Error if the tree would be too large to print.
std::vector<OpeningNode> explore(PositionSearch& search, const Position& root, const OpeningOptions& options);

struct OpeningLine {
  std::vector<Move> moves;
  Tally tally;  ///< of its last row

  [[nodiscard]] OpeningLine followed_by(const OpeningRow& row) const {
    OpeningLine longer{moves, row.tally};
    longer.moves.push_back(row.move);
    return longer;
  }
};

/// For each node, the line that leads there, by the most played moves where several orders do.
std::vector<OpeningLine> ways_to_nodes(const std::vector<OpeningNode>& tree);
/// A line to each row of the tree's last level.
std::vector<OpeningLine> deepest_lines(const std::vector<OpeningNode>& tree, int depth);

/// The share of exact repeats among a sample of the games, or 0 if there are too few to matter.
double share_of_repeats(const Connection& sql, const Filter& filter);

}  // namespace pitlog
