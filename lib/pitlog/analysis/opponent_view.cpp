// The views of opponent.h.
#include "pitlog/analysis/opponent.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/render/mistakes_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

std::string line_before(const UsualMove& move) { return written_line(Position(move.position.rules()), move.after); }

std::string best_play_after(const UsualMove& move) {
  return (move.answer.is_proved ? "" : "~") + written_line(after_move(move.position, move.row.move), move.answer.moves);
}

void show_usual_moves(Page& page, const Repertoire& repertoire) {
  Table table{{{say("after"), TableColumn::text},
               {say("they play")},
               {say("games")},
               {say_as("as a share", "score")},
               {say_as("given away", "loss")},
               {say("reply")},
               {say("met it in")},
               {say("best play"), TableColumn::text}},
              {}};
  for (const UsualMove& move : repertoire.moves) {
    const std::optional<Estimate> score = score_estimate(move.row.tally, repertoire.side);
    const std::optional<Reply>& reply = move.reply;
    table.rows.push_back(
        {TableCell::text(move.after.empty() ? say("the start") : line_before(move)),
         move_cell(move.position, move.row.move),
         TableCell::text(say("{0} of {1}", with_commas(move.row.tally.games()), with_commas(move.games))),
         score ? TableCell::percent(score->value) : TableCell{}, loss_cell(move.grade),
         reply ? move_cell(reply->position, reply->move) : TableCell{},
         reply ? TableCell::count(reply->games) : TableCell{}, TableCell::text(best_play_after(move))});
  }
  page.side_table(table);
}

std::string weakest_in_words(const Repertoire& repertoire) {
  if (repertoire.moves.empty()) return say("They have chosen no move often enough to call it usual.");
  const UsualMove* weakest = repertoire.weakest();
  if (weakest == nullptr) return say("No loss was found in their most played moves.");
  std::vector<Move> line = weakest->after;
  line.push_back(weakest->row.move);
  return say("Their weakest line is {0}. Best play from there: {1}.", written_line(Position(repertoire.rules), line),
             best_play_after(*weakest));
}

void write_usual_move(JsonWriter& json, const UsualMove& move, const Repertoire& repertoire) {
  json.begin_object().array("after", texts_of(move.after)).field("position", move.position.text());
  json.field("move", to_string(move.row.move)).field("games", move.row.tally.games()).field("of", move.games);
  write_score(json, move.row.tally, repertoire.side);
  json.field("loss", move.grade.loss).field("proved", move.grade.is_proved() && move.answer.is_proved);
  json.field("weakest", &move == repertoire.weakest());
  json.field("reply", move.reply ? std::optional(to_string(move.reply->move)) : std::nullopt);
  json.field("games_with_reply", move.reply ? move.reply->games : 0)
      .array("line", texts_of(move.answer.moves))
      .end_object();
}

}  // namespace

void show_repertoires(Page& page, const std::vector<Repertoire>& repertoires) {
  if (repertoires.empty()) page.remark(say("No games from the usual start."));
  for (const Repertoire& each : repertoires) {
    page.heading(say("{0} as {1}, in {2} of {3}", each.player, side_name(each.side),
                     count_of(each.games, nouns::kGames), each.rules.name()));
    show_usual_moves(page, each);
    page.remark(weakest_in_words(each));
  }
}

void write_repertoires(JsonWriter& json, const std::vector<Repertoire>& repertoires) {
  json.begin_object().key("repertoires").begin_array();
  for (const Repertoire& each : repertoires) {
    json.begin_object()
        .field("player", each.player)
        .field("rules", each.rules.name())
        .field("side", to_string(each.side));
    json.field("games", each.games).key("moves").begin_array();
    for (const UsualMove& move : each.moves) write_usual_move(json, move, each);
    json.end_array().end_object();
  }
  json.end_array().end_object();
}

}  // namespace pitlog
