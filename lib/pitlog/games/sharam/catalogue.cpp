// The presets and options of Po Sharam.
#include "pitlog/games/catalogue.h"

#include "pitlog/games/sharam/game.h"

namespace pitlog {

// The order of the options and of their values is that of RuleSet's accessors and enums.
const Catalogue& Sharam::catalogue() {
  static const Catalogue catalogue{
      .presets =
          {
              {"sharam", Game::sharam, "", "Po Sharam, the ball race"},
          },
      .options =
          {
              number_option("balls", "balls a side; a row has twice as many cells", 6, 2, Move::kMaxColumns / 2),
              choice_option("jumps", {{"single", message("one jump a move")},
                                      {"chain", message("a jump may go on in the same direction")}}),
              choice_option(
                  "goal", {{"home", message("fill the opponent's home with your balls to win")},
                           {"filled",
                            message("get all your balls to the far half, with no gap in the opponent's home, to win")},
                           {"half", message("get all your balls to the far half, in either row, to win")}}),
          },
      .default_preset = "sharam",
      .bases = {"sharam"},
      .common_variants = {"sharam:jumps=chain"},
      .other_names = {{"пошарам", "sharam", "balls"}},
  };
  return catalogue;
}

}  // namespace pitlog
