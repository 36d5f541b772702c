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
              choice_option(
                  "slam", {{"void", message("a move that would take all the opponent's seeds takes none")},
                           {"forbidden", message("a grand slam is legal only if no other move is, and then captures")},
                           {"takes", message("a grand slam captures, and so ends the game")}}),
              choice_option("majority",
                            {{"wins", message("a store with more than half of the seeds wins at once")},
                             {"plays", message("the game goes on until there is no move, or a repetition")}}),
              choice_option("repeat", {{"second", message("the game ends when a position comes up again")},
                                       {"third", message("the game ends when a position comes up a third time")}}),
              choice_option("cycle",
                            {{"owner", message("after a repetition each side takes its own row")},
                             {"none", message("after a repetition the seeds that are left count for nobody")}}),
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
