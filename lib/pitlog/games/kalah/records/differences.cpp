// Says in which cells a logged board differs from ours.

#include "pitlog/games/kalah/game.h"
#include "pitlog/support/messages.h"

namespace pitlog {

std::vector<std::string> Kalah::list_differences(const Board& logged, const Board& ours) {
  std::vector<std::string> differences;
  for (const Side side : {Side::south, Side::north}) {
    for (int pit = 1; pit <= ours.rules().pits(); ++pit) {
      if (logged.seeds(side, pit) == ours.seeds(side, pit)) continue;
      differences.push_back(
          say("{0}'s pit {1} has {2}, not {3}", side_name(side), pit, logged.seeds(side, pit), ours.seeds(side, pit)));
    }
    if (logged.store(side) == ours.store(side)) continue;
    differences.push_back(say("{0}'s store has {1}, not {2}", side_name(side), logged.store(side), ours.store(side)));
  }
  return differences;
}

}  // namespace pitlog
