// Chooses the code for Kalah's lanes by the number of pits.
#pragma once

#include "pitlog/games/kalah/lane_board.h"

namespace pitlog {

constexpr int kMostLanePits = 9;

/// Calls `Work<Pits>::template In<N>::run(rules, arguments...)` for the widest lanes. `rules` must fit in them.
template <template <int> class Work, int Pits = 1, class... Arguments>
auto with_lanes_for(const RuleSet& rules, Arguments&... arguments) {
  if constexpr (Pits < kMostLanePits) {
    if (rules.pits() != Pits) return with_lanes_for<Work, Pits + 1>(rules, arguments...);
  }
  return with_widest_lanes<Work<Pits>::template In>(rules, arguments...);
}

}  // namespace pitlog
