// How the computer players weigh a position of Po Sharam.
#include <algorithm>
#include <bit>
#include <cstdlib>

#include "pitlog/games/sharam/game.h"

namespace pitlog {
namespace {

constexpr int kColumnCost = 16;
// Added, where the goal is the opponent's home, for a ball that is in the far half but in the other row, and for one
// that has not reached that half.
constexpr int kWrongRowCost = 16;
constexpr int kNearHalfCost = 12;
// For each move that a side needs on an empty board. That measure is exact, but knows nothing of being blocked.
constexpr int kMoveCost = 32;
constexpr int kOwnProgressWeight = 2;

// Each ball's columns to go, if they keep their order. A straggler costs extra: it has nothing left to jump over, and
// it keeps the opponent's home shut.
int way_to_go(const SharamPosition& position, Side side) {
  const int balls = position.rules().balls();
  const Goal goal = position.rules().goal();
  const SharamPosition::Cells own = position.balls(side);
  const SharamPosition::Cells home = position.home(opponent(side));
  int cost = 0;
  if (goal != Goal::half) {
    cost += kWrongRowCost * std::popcount(own & position.far_half(side) & ~home);
    cost += kNearHalfCost * std::popcount(own & ~position.far_half(side));
  }
  // `step` counts columns from the side's own end. The far half begins at `balls`, and the hindmost ball goes there.
  int placed = 0;
  for (int step = 0; step < position.columns(); ++step) {
    const int column = side == Side::south ? step : position.columns() - 1 - step;
    const SharamPosition::Cells cells = SharamPosition::bit({column, 0}) | SharamPosition::bit({column, 1});
    for (int count = std::popcount(own & cells); count > 0; --count) {
      const int behind = std::max(0, balls - step);
      const int columns_to_go = goal == Goal::half ? behind : std::abs(balls + placed - step);
      cost += kColumnCost * columns_to_go + behind * behind;
      ++placed;
    }
  }
  return cost;
}

}  // namespace

int Sharam::lead(const Board& board, Side side) { return way_to_go(board, opponent(side)) - way_to_go(board, side); }

// A side that sees itself losing could sit at home and block for ever. So a loss is worth no less than the position,
// and one's own progress counts for more than the opponent's: the players race.
int Sharam::worth(const Board& board, Side side) {
  if (board.result() == win_for(side)) return kWinningWorth;
  // Where any cell of the far half will do, balls that have arrived can shuffle at no cost for ever. A player would do
  // that rather than step round a block, if the step counted as a move lost.
  const int move_cost = board.rules().goal() == Goal::half ? 0 : kMoveCost;
  const auto cost = [&](Side owner) { return move_cost * *moves_to_finish(board, owner) + way_to_go(board, owner); };
  return cost(opponent(side)) - kOwnProgressWeight * cost(side);
}

}  // namespace pitlog
