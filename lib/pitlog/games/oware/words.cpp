// Oware in its own words: a pit is a house, and has a letter.
#include "pitlog/games/oware/game.h"

namespace pitlog {

std::string Oware::describe(const Board& before, Move move) {
  Board after = before;
  const Effect effect = after.play(move);
  const std::string side = side_name(before.mover());
  const std::string house(1, letter_of({before.mover(), move.pit()}));
  std::string text = effect.sown == 1 ? say("{0} sows house {1} (1 seed)", side, house)
                                      : say("{0} sows house {1} ({2} seeds)", side, house, effect.sown);
  if (effect.captured > 0) {
    const std::string last(1, letter_of({effect.capture_row, effect.capture_pit}));
    text += say(": captures {0} at house {1}", effect.captured, last);
  } else if (before.is_grand_slam(move)) {
    text += say(": a grand slam, which takes nothing");
  }
  return text + describe_sweep(effect);
}

std::string Oware::explain(Refusal refusal, const std::string& written) {
  if (refusal == Refusal::no_such_pit) return say("there is no house {0}", written);
  if (refusal == Refusal::empty_pit) return say("house {0} is empty", written);
  if (refusal == Refusal::does_not_feed)
    return say("the opponent has no seeds, and house {0} does not feed them", written);
  return refusal == Refusal::takes_every_seed ? say("house {0} would make a grand slam", written) : "";
}

}  // namespace pitlog
