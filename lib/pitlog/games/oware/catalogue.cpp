// The preset and the options of Oware.
#include "pitlog/games/catalogue.h"

#include "pitlog/games/oware/game.h"

namespace pitlog {

// The order of the options and of their values is that of OwarePosition's accessors.
const Catalogue& Oware::catalogue() {
  static const Catalogue catalogue{
      .presets = {{"oware", Game::oware, "", "Oware by the Abapa rules; also called Awale"}},
      .options =
          {
              number_option("pits", "houses a side", 6, 2, Board::kMaxPits),
              number_option("seeds", "seeds in each house at the start", 4, 1, 8),
              choice_option("slam", {{"void", "a move that would take all the opponent's seeds takes none"},
                                     {"forbidden", "it is legal only if there is no other, and then takes them"},
                                     {"takes", "it takes them, and so ends the game"}}),
              choice_option("majority", {{"wins", "a store with more than half of the seeds wins at once"},
                                         {"plays", "the game goes on until there is no move, or a repetition"}}),
              choice_option("repeat", {{"second", "the game ends when a position comes up again"},
                                       {"third", "it ends when a position comes up a third time"}}),
              choice_option("cycle", {{"owner", "after a repetition each side takes its own row"},
                                      {"none", "those seeds count for nobody, which is as if they were shared"}}),
          },
      .default_preset = "oware",
      .bases = {"oware"},
      .common_variants = {},
      .other_names = {{"owareabapa", "oware"},
                      {"abapa", "oware"},
                      {"awale", "oware"},
                      {"awalé", "oware"},
                      {"овари", "oware"},
                      {"оваре", "oware"}},
  };
  return catalogue;
}

}  // namespace pitlog
