#include "pitlog/analysis/puzzles_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/render/analysis_view.h"
#include "pitlog/render/html_sheet.h"
#include "pitlog/render/markup.h"
#include "pitlog/render/svg_board.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

std::string puzzle_figure(const Puzzle& puzzle, std::size_t number) {
  const Position& position = puzzle.position;
  const auto stars = static_cast<std::size_t>(puzzle.difficulty);
  const std::string task = say("{0} to move and win.", side_name(position.mover()));
  return fmt::format("<figure><figcaption><b>{}.</b> {} {}{}<br><small>{}</small></figcaption>{}</figure>\n", number,
                     task, repeat("★", stars), repeat("☆", kHardestPuzzle - stars),
                     markup_text(position.rules().name()), draw_svg(position, {position.mover()}));
}

std::string puzzle_answer(const Puzzle& puzzle) {
  const std::string source = say("Game {0}, ply {1}", puzzle.game, puzzle.ply);
  std::string answer = describe_move(puzzle.position, puzzle.solution) + '.';
  if (puzzle.line.size() > 1) answer += ' ' + say("Best play: {0}.", written_line(puzzle.position, puzzle.line));
  return fmt::format("<li>{} <small>{}</small></li>\n", markup_text(answer), source);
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
               {say("mover"), TableColumn::text},
               {say("difficulty")},
               {say("line"), TableColumn::text}},
              {}};
  for (const Puzzle& each : puzzles) {
    table.rows.push_back({TableCell::text(std::to_string(each.game)), TableCell::count(each.ply),
                          TableCell::text(each.position.rules().name()), TableCell::text(each.position.text()),
                          move_cell(each.position, each.solution), move_cell(each.position, each.played),
                          TableCell::text(player_or_side(each.record, each.position.mover())),
                          TableCell::count(each.difficulty), TableCell::text(written_line(each.position, each.line))});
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
    json.field("difficulty", each.difficulty).array("line", texts_of(each.line));
    json.field("kind", each.kind.empty() ? std::nullopt : std::optional(each.kind)).end_object();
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
  return html_sheet(say("Puzzles"), fmt::format(R"(<p>{}</p>
<main>
{}</main>
<section id="answers">
<h2>{}</h2>
<ol>
{}</ol>
</section>
)",
                                                lead, figures, say("Answers"), answers));
}

}  // namespace pitlog
