#include "pitlog/analysis/puzzles_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/render/analysis_view.h"
#include "pitlog/render/markup.h"
#include "pitlog/render/svg_board.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::string_view kSheetStyle = R"(
body { max-width: 60rem; margin: 1rem auto; padding: 0 1rem; font: 15px/1.4 system-ui, sans-serif; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr)); gap: 1.2rem 1.5rem; }
figure { margin: 0; break-inside: avoid; }
small { color: #555; }
#answers { margin-top: 80vh; break-before: page; }
@media print {
  #answers { margin-top: 0; }
  svg.board .wood, svg.board .hole { fill: #fff; stroke: #000; }
  svg.board .count, svg.board .label { fill: #000; }
  svg.board .seed { fill: #888; }
  svg.board .south .ball { fill: #000; }
  svg.board .north .ball { fill: #ddd; stroke: #000; stroke-width: 2; }
}
)";

std::string puzzle_figure(const Puzzle& puzzle, std::size_t number) {
  const Position& position = puzzle.position;
  const auto stars = static_cast<std::size_t>(puzzle.difficulty);
  const std::string task = say("{0} to move and win.", side_name(position.mover()));
  return fmt::format("<figure><figcaption><b>{}.</b> {} {}{}<br><small>{}</small></figcaption>{}</figure>\n", number,
                     task, repeat("★", stars), repeat("☆", kHardestPuzzle - stars),
                     markup_text(position.rules().name()), draw_svg(position));
}

std::string puzzle_answer(const Puzzle& puzzle) {
  const std::string source = say("Game {0}, ply {1}", puzzle.game, puzzle.ply);
  return fmt::format("<li>{}. <small>{}</small></li>\n", markup_text(describe_move(puzzle.position, puzzle.solution)),
                     source);
}

}  // namespace

void show_puzzles(Page& page, const std::vector<Puzzle>& puzzles) {
  if (puzzles.empty()) {
    page.remark(say("No puzzles in the graded games."));
    return;
  }
  Table table{{{say("game")},
               {say("ply")},
               {say("rules"), TableColumn::text},
               {say("position"), TableColumn::text},
               {say("winning move")},
               {say("played")},
               {say("mover"), TableColumn::text}},
              {}};
  for (const Puzzle& each : puzzles) {
    table.rows.push_back({TableCell::text(std::to_string(each.game)), TableCell::count(each.ply),
                          TableCell::text(each.position.rules().name()), TableCell::text(each.position.text()),
                          move_cell(each.position, each.solution), move_cell(each.position, each.played),
                          TableCell::text(player_or_side(each.record, each.position.mover()))});
  }
  page.main_table(table);
}

void write_puzzles(JsonWriter& json, const std::vector<Puzzle>& puzzles) {
  json.begin_object().key("puzzles").begin_array();
  for (const Puzzle& each : puzzles) {
    json.begin_object().field("game", each.game).field("ply", each.ply);
    json.field("rules", each.position.rules().name()).field("position", each.position.text());
    json.field("move", to_string(each.solution)).field("played", to_string(each.played));
    write_mover(json, each.record, each.position.mover());
    write_value(json.key("value"), each.position.rules().game(), each.value);
    json.field("difficulty", each.difficulty).end_object();
  }
  json.end_array().end_object();
}

std::string puzzle_sheet(std::vector<Puzzle> puzzles) {
  std::ranges::stable_sort(puzzles, {}, &Puzzle::difficulty);
  std::string figures;
  std::string answers;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    figures += puzzle_figure(puzzles[i], i + 1);
    answers += puzzle_answer(puzzles[i]);
  }
  const std::string lead = puzzles.empty() ? say("No puzzles in the graded games.")
                                           : say("In each position, just one move wins against best play.");
  return fmt::format(R"(<!doctype html>
<html lang="{0}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{1}</title>
<style>{2}</style>
</head>
<body>
<h1>{1}</h1>
<p>{3}</p>
<main>
{4}</main>
<section id="answers">
<h2>{5}</h2>
<ol>
{6}</ol>
</section>
</body>
</html>
)",
                     code_of(spoken_language()), say("Puzzles"), kSheetStyle, lead, figures, say("Answers"), answers);
}

}  // namespace pitlog
