// The views of opponent.h.
#include "pitlog/analysis/opponent.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/render/mistakes_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

void show_usual_lines(Page& page, const Repertoire& repertoire) {
  Table table{{{say("usual lines"), TableColumn::text}, {say("games")}}, {}};
  add_score_columns(table.columns);
  for (const OpeningLine& line : repertoire.lines) {
    table.rows.push_back(
        {TableCell::text(written_line(Position(repertoire.rules), line.moves)), TableCell::count(line.tally.games())});
    add_score_cells(table.rows.back(), line.tally, repertoire.side);
  }
  page.side_table(table);
}

void show_weak_spots(Page& page, const Repertoire& repertoire) {
  Table table{{{say("weakest after"), TableColumn::text},
               {say("they play")},
               {say("games")},
               {say_as("of a move", "loss")},
               {say("reply")},
               {say("met it in")},
               {say("best play"), TableColumn::text}},
              {}};
  for (const WeakSpot& spot : repertoire.weak_spots) {
    const std::string mark = spot.answer.is_proved ? "" : "~";
    const Position after = after_move(spot.position, spot.row.move);
    table.rows.push_back(
        {TableCell::text(spot.after.empty() ? say("the start") : written_line(Position(repertoire.rules), spot.after)),
         move_cell(spot.position, spot.row.move),
         TableCell::text(say("{0} of {1}", with_commas(spot.row.tally.games()), with_commas(spot.games))),
         loss_cell(spot.grade),
         spot.reply ? TableCell::text(mark + written_move(spot.reply->position, spot.reply->move)) : TableCell{},
         spot.reply ? TableCell::count(spot.reply->games) : TableCell{},
         TableCell::text(mark + written_line(after, spot.answer.moves))});
  }
  page.side_table(table);
}

void write_weak_spot(JsonWriter& json, const WeakSpot& spot) {
  json.begin_object().array("after", texts_of(spot.after)).field("position", spot.position.text());
  json.field("move", to_string(spot.row.move)).field("games", spot.row.tally.games()).field("of", spot.games);
  json.field("loss", spot.grade.loss).field("proved", spot.grade.is_proved() && spot.answer.is_proved);
  json.field("reply", spot.reply ? std::optional(to_string(spot.reply->move)) : std::nullopt);
  json.field("games_with_reply", spot.reply ? spot.reply->games : 0)
      .array("line", texts_of(spot.answer.moves))
      .end_object();
}

}  // namespace

void show_repertoires(Page& page, const std::vector<Repertoire>& repertoires) {
  if (repertoires.empty()) page.remark(say("No games from the usual start."));
  for (const Repertoire& each : repertoires) {
    page.heading(say("{0} as {1}, in {2} of {3}", each.player, side_name(each.side),
                     count_of(each.games, nouns::kGames), each.rules.name()));
    if (each.graded_moves == 0) {
      page.remark(say("They have chosen no move often enough to call it usual."));
      continue;
    }
    show_usual_lines(page, each);
    show_weak_spots(page, each);
    if (each.weak_spots.empty()) page.remark(say("No loss was found in their most played moves."));
  }
}

void write_repertoires(JsonWriter& json, const std::vector<Repertoire>& repertoires) {
  json.begin_object().key("repertoires").begin_array();
  for (const Repertoire& each : repertoires) {
    json.begin_object()
        .field("player", each.player)
        .field("rules", each.rules.name())
        .field("side", to_string(each.side));
    json.field("games", each.games).field("graded_moves", each.graded_moves).key("lines").begin_array();
    for (const OpeningLine& line : each.lines) {
      json.begin_object().array("moves", texts_of(line.moves)).field("games", line.tally.games());
      write_score(json, line.tally, each.side);
      json.end_object();
    }
    json.end_array().key("weak_spots").begin_array();
    for (const WeakSpot& spot : each.weak_spots) write_weak_spot(json, spot);
    json.end_array().end_object();
  }
  json.end_array().end_object();
}

}  // namespace pitlog
