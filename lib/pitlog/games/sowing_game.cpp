#include "pitlog/games/sowing_game.h"

#include <utility>
#include "pitlog/support/random.h"

namespace pitlog {

std::string random_sowing_text(const RuleSet& rules, bool may_mark, Random& random) {
  const auto pits = static_cast<std::size_t>(rules.pits());
  const std::size_t sparseness = 1 + random.below(2 * pits);
  std::size_t left = 2 * pits * static_cast<std::size_t>(rules.seeds());
  const auto take = [&](std::size_t most) {
    const std::size_t seeds = random.below(std::min(most, left) + 1);
    left -= seeds;
    return seeds;
  };
  std::string text;
  std::size_t marked = 0;
  for (const char after_row : {'/', ' '}) {
    const std::size_t other_marked = std::exchange(marked, may_mark ? random.below(2 * pits) : 0);
    for (std::size_t pit = 1; pit <= pits; ++pit) {
      const std::size_t most = random.below(8) == 0 ? 3 * pits : 3;
      const bool is_marked = pit == marked && pit != other_marked && pit != pits;
      text += is_marked ? "X" : std::to_string(random.below(sparseness) < 2 ? take(most) : 0);
      text += pit < pits ? ',' : after_row;
    }
  }
  const std::size_t south = left / 2 - random.below(std::min<std::size_t>(left / 2, 3) + 1);
  return text + std::to_string(south) + '-' + std::to_string(left - south) + (random.below(2) == 0 ? " s" : " n");
}

std::vector<std::string> sowing_differences(const SowingBoard& logged, const SowingBoard& ours) {
  std::vector<std::string> differences;
  for (const Side side : {Side::south, Side::north}) {
    for (int pit = 1; pit <= ours.rules().pits(); ++pit) {
      const auto content = [&](const SowingBoard& board) {
        return board.marked_pit(side) == pit ? "X" : std::to_string(board.seeds(side, pit));
      };
      if (content(logged) == content(ours)) continue;
      differences.push_back(
          say("{0}'s pit {1} has {2}, not {3}", side_name(side), pit, content(logged), content(ours)));
    }
    if (logged.score().of(side) == ours.score().of(side)) continue;
    differences.push_back(
        say("{0}'s store has {1}, not {2}", side_name(side), logged.score().of(side), ours.score().of(side)));
  }
  return differences;
}

}  // namespace pitlog
