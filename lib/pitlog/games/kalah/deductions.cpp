// What can be told of a position of Kalah without playing on.

#include "pitlog/games/kalah/game.h"
#include "pitlog/games/known_options.h"

namespace pitlog {

bool Kalah::can_occur(const Board& board) {
  if (!board.over()) return !board.meets_end();
  const bool is_swept = board.seeds_in_row(Side::south) == 0 && board.seeds_in_row(Side::north) == 0;
  return is_swept && !board.swap_ahead();
}

Result Kalah::decided(const Board& board) {
  const auto has_majority = [&](Side side) { return 2 * board.store(side) > board.total_seeds(); };
  if (has_majority(Side::north)) return Result::north_wins;
  // While the swap is ahead, South's store may yet become North's.
  if (has_majority(Side::south) && !board.swap_ahead()) return Result::south_wins;
  return Result::unfinished;
}

bool Kalah::stores_every_seed(const RuleSet& rules) {
  static const KnownOptions known(
      Game::kalah, {"pits", "seeds", "capture=own,any,empty,none,facing", "end=either,mover", "leftover=owner,finisher",
                    "pie=off,turn,sowing", "sowing=single,relay", "again=on,off"});
  return known.cover(rules);
}

}  // namespace pitlog
