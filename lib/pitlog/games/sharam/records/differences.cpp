// Says in which cells a logged board differs from ours.

#include "pitlog/games/sharam/game.h"
#include "pitlog/support/messages.h"

namespace pitlog {

std::vector<std::string> Sharam::list_differences(const Board& logged, const Board& ours) {
  std::vector<std::string> differences;
  const auto name = [](std::optional<Side> ball) { return ball ? say("{0}'s", side_name(*ball)) : say("empty"); };
  for (int index = 0; index < 2 * ours.columns(); ++index) {
    const Cell cell{index % ours.columns(), index / ours.columns()};
    if (logged.ball_at(cell) == ours.ball_at(cell)) continue;
    differences.push_back(
        say("{0} is {1}, not {2}", to_string(cell), name(logged.ball_at(cell)), name(ours.ball_at(cell))));
  }
  return differences;
}

}  // namespace pitlog
