// Toguz Kumalak in its own words: a pit is an otau, a seed a kumalak, and a store a kazan.
#include "pitlog/games/toguz/game.h"

namespace pitlog {

std::string Toguz::describe(const Board& before, Move move) {
  Board after = before;
  const Effect effect = after.play(move);
  const Side mover = before.mover();
  std::string text = effect.sown == 1
                         ? say("{0} sows otau {1} (1 kumalak)", side_name(mover), move.pit())
                         : say("{0} sows otau {1} ({2} kumalaks)", side_name(mover), move.pit(), effect.sown);
  if (effect.marks_pit) {
    text += say(": the opponent's otau {0} becomes a tuzdyk", effect.capture_pit);
  } else if (effect.captured > 0) {
    text += say(": takes {0} from the opponent's otau {1} into the kazan", effect.captured, effect.capture_pit);
  }
  for (const Side side : {mover, opponent(mover)}) {
    const int taken = effect.swept.of(side) + (side == mover ? effect.captured : 0);
    const int fallen = after.score().of(side) - before.score().of(side) - taken;
    if (fallen > 0) text += say("; {0}'s tuzdyk gets {1}", side_name(side), fallen);
  }
  if (effect.swept.of(mover) > 0) {
    text += say("; atsyrau: {0} has no move, and {1} takes the last {2}", side_name(opponent(mover)), side_name(mover),
                effect.swept.of(mover));
  }
  return text;
}

std::string Toguz::explain(Refusal refusal, const std::string& written) {
  if (refusal == Refusal::no_such_pit) return say("there is no otau {0}", written);
  if (refusal == Refusal::empty_pit) return say("otau {0} is empty", written);
  return refusal == Refusal::marked_pit ? say("otau {0} is the opponent's tuzdyk", written) : "";
}

}  // namespace pitlog
