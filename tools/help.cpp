// pitlog help: the list of the commands.
#include "common/options.h"

using namespace pitlog;
using namespace pitlog::tools;

int main(int argc, char** argv) {
  Command tool{"help", message("List the commands"), {"pitlog help", "pitlog help import"}};
  add_language_option(tool);
  tool.action = [](Output& out) {
    out.write(
        say("Game records for Kalah, Po Sharam, Toguz Kumalak and Oware.\n"
            "Usage: pitlog COMMAND [OPTIONS]\n"
            "\n"
            "Commands:\n"
            "  serve      Explore games and record them in the browser\n"
            "  record     Play and store games: people, computer players and bots\n"
            "  import     Check logs and store their games in a database\n"
            "  validate   Check logs, and say exactly what is wrong\n"
            "  replay     Show a game, ply by ply\n"
            "  stats      Openings, players, ratings, game search and a report\n"
            "  analyze    Solve positions, and grade games by perfect play\n"
            "  export     Write games as PGN, JSON Lines or CSV\n"
            "  rules      List, explain and detect rule sets\n"
            "  db         Look after a database\n"
            "\n"
            "Examples:\n"
            "  pitlog import club.db games.pgn\n"
            "  pitlog stats openings club.db\n"
            "  pitlog import --help\n"));
    return kDone;
  };
  return run(tool, argc, argv);
}
