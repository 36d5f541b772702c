// The situations of Po Sharam that `rules cases` looks for.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "pitlog/games/sharam/game.h"
#include "pitlog/support/random.h"

namespace pitlog {
namespace {

using Situations = std::vector<std::string>;

// Balls near their goal, or penned in a corner, are too rare to come about by scattering.
enum class Layout { scattered, south_near_goal, south_penned };
constexpr std::size_t kLayouts = 3;

// A cell for the side's next ball, after `placed` others. It may be taken. One ball in eight strays from the layout.
Cell random_cell(const RuleSet& rules, Layout layout, Side side, int placed, Random& random) {
  const int columns = 2 * rules.balls();
  Cell cell{static_cast<int>(random.below(columns)), static_cast<int>(random.below(2))};
  const bool stray = random.below(8) == 0;
  if (stray) return cell;
  if (layout == Layout::south_near_goal && side == Side::south) {
    cell.column = columns - 1 - cell.column / 2;
    cell.row = random.below(8) == 0 ? 0 : 1;
  } else if (layout == Layout::south_penned) {
    cell.column = side == Side::south ? placed / 2 : std::min(columns - 1, (rules.balls() + placed) / 2);
  }
  return cell;
}

}  // namespace

std::optional<Sharam::Board> Sharam::random_position(const RuleSet& rules, Random& random) {
  const auto layout = static_cast<Layout>(random.below(kLayouts));
  std::array<SharamPosition::Cells, 2> balls{};
  for (const Side side : {Side::south, Side::north}) {
    int placed = 0;
    while (placed < rules.balls()) {
      const Cell cell = random_cell(rules, layout, side, placed, random);
      if (((balls[0] | balls[1]) & SharamPosition::bit(cell)) != 0) continue;
      balls.at(index_of(side)) |= SharamPosition::bit(cell);
      ++placed;
    }
  }
  const SharamPosition position(rules, balls[0], balls[1], random.below(2) == 0 ? Side::south : Side::north);
  return position.over() ? std::nullopt : std::optional(position);
}

Situations Sharam::situations(const Board& before, Move move) {
  if (move == Move::pass()) return {"no move at all"};
  const Side mover = before.mover();
  const int way = move.to().column - move.from().column;
  const std::string direction = (way > 0) == (mover == Side::south) ? "forward" : "back";
  Situations found{way == 0 ? "a step across" : "a step " + direction};
  if (std::abs(way) == 2) {
    const bool own = before.ball_at({move.from().column + way / 2, move.from().row}) == mover;
    found = {"a jump " + direction + " over " + (own ? "one's own ball" : "the opponent's ball")};
    const Cell further{move.to().column + way, move.to().row};
    const SharamPosition chained = SharamPosition::parse(before.rules().with("jumps", "chain"), before.text());
    if (further.column >= 0 && further.column < before.columns() &&
        chained.is_legal(Move::ball(move.from(), further))) {
      found.emplace_back("a jump after which another lies open");
    }
  }
  if (std::abs(way) > 2) found = {"a chain of jumps"};
  SharamPosition after = before;
  after.play(move);
  if (after.has_met(mover, Goal::home)) return {"the mover's balls fill the opponent's home"};
  if (after.has_met(mover, Goal::filled)) {
    return {"the mover's balls are in the far half, and the home there has no gap"};
  }
  if (after.has_met(opponent(mover), Goal::filled)) return {"the mover closes the last gap in its own home"};
  if (after.has_met(mover, Goal::half)) return {"the mover's balls are in the far half, and the home there has a gap"};
  return found;
}

}  // namespace pitlog
