// The values under perfect play that are known without a search.
#pragma once

#include <optional>
#include <vector>

#include "pitlog/solve/solver.h"
#include "pitlog/stats/openings.h"
#include "pitlog/store/solved.h"

namespace pitlog {

/// The database may know a value, or else the cache, if any analysis on this machine has proved it.
class ProvedValues {
 public:
  ProvedValues(const Connection& sql, const RuleSet& rules) : solved_(sql), recall_(cached_values(rules)) {}

  std::optional<int> of(const Position& position, Side side) {
    const std::optional<int> stored = solved_.empty() ? std::nullopt : known_value(position, side, solved_.finder());
    return stored ? stored : recall_(position, side);
  }

 private:
  SolvedPositions solved_;
  RecallValue recall_;
};

/// Sets `perfect` in the rows of the nodes, which have one rule set, where it has been proved.
inline void add_perfect_values(const Connection& sql, std::vector<OpeningNode>& tree) {
  ProvedValues values(sql, tree[0].position.rules());
  for (OpeningNode& node : tree) {
    for (OpeningRow& row : node.rows)
      row.perfect = values.of(after_move(node.position, row.move), node.position.mover());
  }
}

}  // namespace pitlog
