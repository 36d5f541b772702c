// The presets and options of Kalah.
#include "pitlog/games/catalogue.h"

#include "pitlog/games/kalah/game.h"

namespace pitlog {

// The order of the options and of their values is that of RuleSet's accessors and enums.
const Catalogue& Kalah::catalogue() {
  static const Catalogue catalogue{
      .presets =
          {
              {"kalah", Game::kalah, "", "Kalah as most programs and papers play it; also called mancala",
               message("Kalah, usual rules")},
              {"kalah-home", Game::kalah, "capture=any", "kitchen-table Kalah: captures on either side of the board",
               message("Kalah, home rules")},
              {"kalah-empty", Game::kalah, "capture=empty", "Kalah as in its published solutions",
               message("Kalah, where a lone seed is taken")},
              {"mankalah", Game::kalah, "pits=7,seeds=7,pie=sowing", "the University of Manchester's bot tournaments",
               message("Kalah, Manchester rules")},
          },
      .lasting_presets = 4,
      .options =
          {
              number_option("pits", "pits a side", 6, 1, Move::kMaxPit),
              number_option("seeds", "seeds in each pit at the start", 4, 1, 24, {3, 4, 5, 6}),
              choice_option(
                  "capture",
                  {{"own",
                    message("a last seed in your own empty pit takes itself and the facing pit, if that has seeds")},
                   {"any", message("a last seed in any empty pit takes itself and the facing pit, if that has seeds")},
                   {"empty",
                    message("a last seed in your own empty pit takes itself and the facing pit, even an empty one")},
                   {"none", message("nothing is ever captured")},
                   {"facing", message("a last seed in your own empty pit takes the facing pit, and stays")}}),
              choice_option("end", {{"either", message("the game ends when either row is empty")},
                                    {"mover", message("the game ends when the side to move has an empty row")}}),
              choice_option(
                  "leftover",
                  {{"owner", message("at the end each side takes the seeds in its own row")},
                   {"finisher", message("at the end the side with the empty row takes the seeds that are left")},
                   {"none", message("seeds left in pits at the end count for nobody")}}),
              choice_option(
                  "pie", {{"off", message("no swap")},
                          {"turn", message("North's first move may be swap")},
                          {"sowing",
                           message("North's first move may be swap, and South's first sowing earns no extra move")}}),
              choice_option(
                  "sowing",
                  {{"single", message("a move is one sowing")},
                   {"relay", message("while the last seed falls in a pit that was not empty, that pit is sown too")}}),
              choice_option("again", {{"on", message("a last seed in your own store earns another move")},
                                      {"off", message("there are no extra moves")}}),
          },
      .default_preset = "kalah-home",
      .bases = {"kalah", "mankalah"},
      .common_variants = {"kalah:seeds=6", "kalah-home:seeds=6", "kalah-empty:seeds=6", "kalah:end=mover",
                          "kalah:capture=none,sowing=relay"},
      .other_names = {{"калах", "kalah-home", "seeds"}},
  };
  return catalogue;
}

}  // namespace pitlog
