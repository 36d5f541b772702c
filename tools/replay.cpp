// pitlog replay: show a game, ply by ply.
#include <optional>

#include "common/options.h"
#include "pitlog/base/unicode.h"
#include "pitlog/jobs/game_source.h"
#include "pitlog/render/game_view.h"
#include "pitlog/render/reporter.h"
#include "pitlog/render/stepper.h"
#include "pitlog/render/svg_board.h"
#include "pitlog/render/web_page.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

void show_text(const GameView& game, std::optional<std::size_t> only, const Style& style, Output& out) {
  out.write(game.heading(style));
  for (std::size_t ply = only.value_or(0); ply <= only.value_or(game.plies()); ++ply)
    out.write('\n' + game.frame(ply, style));
  if (only) out.print("{}\n", game.position(*only).text());
  if (only.value_or(game.plies()) == game.plies())
    out.print("\n{}\n", printable(style.say("Result: {0}", game.ending(style.language))));
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"replay",
               "Show a game, ply by ply",
               {"pitlog replay club.db --game 12 --step", "pitlog replay games.pgn --ply 8",
                "pitlog replay --rules kalah --moves \"3 6 1\""}};
  std::string path;
  std::optional<std::int64_t> number;
  std::optional<std::string> moves;
  std::string position;
  std::optional<std::size_t> ply;
  std::string format = "text";
  bool step = false;
  Style style;
  Flags flags;
  tool.argument("SOURCE", "A database or a log, or - for standard input", path).required = false;
  tool.number("--game", "Which game: its id in a database, its number in a log (default: the first)", 1, INT64_MAX,
              number);
  tool.text("--moves", "MOVES", "Replay these moves, under kalah-home if no rules are named", moves);
  tool.text("--position", "P", "Where --moves starts", position);
  tool.number("--ply", "Show only the position after this ply; 0 is the start", 0, INT32_MAX, ply);
  tool.flag("--step", "Walk back and forth with the arrow keys", step);
  tool.choice("--format", "The output", {"text", "json", "html", "svg"}, format);
  add_language_option(tool, style.language);
  add_rules_and_notation(tool, flags);
  add_reading_options(tool, flags);
  tool.action = [&](Output& out) {
    if (path.empty() != (moves || !position.empty())) throw Error("name either a database or log, or --moves");
    flags.emplace_back("lang", code_of(style.language));
    SettingsFinder settings(flags);
    std::optional<GameView> found;
    if (!path.empty()) {
      found = load_game(path, number, settings, tell_diagnostic);
    } else if (auto typed = game_from_moves(moves.value_or(""), {{"position", position}}, settings.for_path("-").read,
                                            tell_diagnostic)) {
      found.emplace(std::move(*typed));
    }
    if (!found) return kRecordsAtFault;
    const GameView& game = *found;
    if (ply > game.plies()) throw Error(fmt::format("there is no ply {}; the game has {}", *ply, game.plies()));
    style.colour = out.wants_colour();
    if (format == "json") {
      print_json(out, [&](JsonWriter& json) { game.write_json(json, ply); });
    } else if (format == "svg") {
      out.write(draw_svg(game.position(ply.value_or(game.plies())), style.language) + '\n');
    } else if (format == "html") {
      WebPage page;
      page.language = style.language;
      page.title = game.record().event.empty() ? game.record().rules.name() : game.record().event;
      page.games.emplace_back(0, game);
      out.write(page.html());
    } else if (step) {
      step_through(game, ply.value_or(0), style, out);
    } else {
      show_text(game, ply, style, out);
    }
    return kDone;
  };
  return run(tool, argc, argv);
}
