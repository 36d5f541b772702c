// The presets and options of Toguz Kumalak.
#include "pitlog/games/catalogue.h"

#include "pitlog/games/toguz/game.h"

namespace pitlog {

// The order of the options and of their values is that of ToguzPosition's accessors.
const Catalogue& Toguz::catalogue() {
  static const Catalogue catalogue{
      .presets =
          {
              {"toguz", Game::toguz, "", "Toguz Kumalak, also called Togyzkumalak and Toguz Korgool"},
              {"bestemshe", Game::toguz, "pits=5,seeds=5,tuzdyk=off", "Bestemshe, its game for children",
               message("Bestemshe")},
          },
      .lasting_presets = 2,
      .options =
          {
              number_option("pits", "otaus a side", 9, 2, Board::kMaxPits),
              number_option("seeds", "kumalaks in each otau at the start", 9, 1, 12),
              choice_option("tuzdyk",
                            {{"on", message("a last kumalak that makes three in an opponent's otau may make a tuzdyk")},
                             {"off", message("there is no tuzdyk")}}),
              choice_option("majority",
                            {{"wins", message("a kazan with more than half of the kumalaks wins at once")},
                             {"plays", message("the game goes on until the side to move has no kumalaks")}}),
          },
      .default_preset = "toguz",
      .bases = {"toguz", "bestemshe"},
      .common_variants = {},
      .other_names = {{"toguzkumalak", "toguz"},
                      {"togyzkumalak", "toguz"},
                      {"togyzqumalaq", "toguz"},
                      {"toguzkorgool", "toguz"},
                      {"тогызкумалак", "toguz"},
                      {"тоғызқұмалақ", "toguz"},
                      {"тогузкоргоол", "toguz"},
                      {"бестемше", "bestemshe"}},
  };
  return catalogue;
}

}  // namespace pitlog
