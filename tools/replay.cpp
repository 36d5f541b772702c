// pitlog replay: show a game, ply by ply.
#include <optional>

#include "common/options.h"
#include "pitlog/queries/game_source.h"
#include "pitlog/records/typed_game.h"
#include "pitlog/render/game_view.h"
#include "pitlog/render/reporter.h"
#include "pitlog/render/stepper.h"
#include "pitlog/render/svg_board.h"
#include "pitlog/render/web_page.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::string path;
  std::optional<std::int64_t> number;
  std::optional<std::string> moves;
  std::string position;
  std::optional<std::size_t> ply;
  std::string format = "text";
  bool step = false;
  Flags flags;
};

void add_parameters(Command& tool, Arguments& given) {
  tool.argument("SOURCE", "A database or a log, or - for standard input", given.path).required = false;
  tool.number("--game", "Which game: its id in a database, its number in a log (default: the first)", 1, INT64_MAX,
              given.number);
  tool.text("--moves", "MOVES", "Replay these moves, under kalah-home if no rules are named", given.moves);
  tool.text("--position", "P", "Where --moves starts", given.position);
  tool.number("--ply", "Show only the position after this ply; 0 is the start", 0, INT32_MAX, given.ply);
  tool.flag("--step", "Walk back and forth with the arrow keys", given.step);
  tool.choice("--format", "The output", {"text", "json", "html", "svg"}, given.format);
  add_language_option(tool);
  add_reading_options(tool, given.flags);
}

// Nothing if the game is not valid.
std::optional<GameView> find_game(const Arguments& given) {
  const bool is_typed = given.moves || !given.position.empty();
  const bool is_in_file = !given.path.empty();
  if (is_typed == is_in_file) throw Error("name either a database or log, or --moves");
  SettingsFinder settings(given.flags);
  if (is_in_file) return load_game(given.path, given.number, settings, tell_diagnostic);
  std::optional<Record> typed = game_from_moves(given.moves.value_or(""), {{"position", given.position}},
                                                settings.for_path("-").read, tell_diagnostic);
  if (!typed) return std::nullopt;
  return GameView(std::move(*typed));
}

void show(const GameView& game, const Arguments& given, Output& out) {
  const std::optional<std::size_t> ply = given.ply;
  if (ply && *ply > game.plies()) throw Error(fmt::format("there is no ply {}; the game has {}", *ply, game.plies()));
  const Style style{out.wants_colour()};
  if (given.format == "json") {
    print_json(out, [&](JsonWriter& json) { game.write_json(json, ply); });
  } else if (given.format == "svg") {
    out.write(draw_svg(game.position(ply.value_or(game.plies()))) + '\n');
  } else if (given.format == "html") {
    out.write(page_of_game(game, ply.value_or(0)));
  } else if (given.step) {
    step_through(game, ply.value_or(0), style, out);
  } else {
    print_game(game, ply, style, out);
  }
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"replay",
               message("Show a game, ply by ply"),
               {"pitlog replay club.db --game 12 --step", "pitlog replay games.pgn --ply 8",
                "pitlog replay --rules kalah --moves \"3 6 1\""}};
  Arguments given;
  add_parameters(tool, given);
  tool.action = [&](Output& out) {
    const std::optional<GameView> game = find_game(given);
    if (!game) return kRecordsAtFault;
    show(*game, given, out);
    return kDone;
  };
  return run(tool, argc, argv);
}
