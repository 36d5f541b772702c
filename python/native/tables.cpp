#include "tables.h"

#include <cmath>
#include <vector>

#include "parcels.h"
#include "pitlog/records/date.h"
#include "pitlog/records/rule_set_names.h"

namespace pitlog::python {
namespace {

// Fills the cells of a row, from the left.
class NewRow {
 public:
  explicit NewRow(ArrowColumn& table) : table_(table) {}

  ArrowColumn& next() { return table_.child(filled_++); }

  void text_or_null(std::string_view text) { text.empty() ? next().add_null() : next().add(text); }
  void number_or_null(float number) { std::isnan(number) ? next().add_null() : next().add(number); }

 private:
  ArrowColumn& table_;
  std::size_t filled_ = 0;
};

template <class Key>
void add_entry(ArrowColumn& map, Key key, std::string_view value) {
  ArrowColumn& entries = map.child();
  entries.child(0).add(key);
  entries.child(1).add(value);
  entries.end_row();
}

std::string_view rules_name_of(const Record& game) {
  thread_local RuleSetNames names;
  return names.of(game.rules);
}

std::string_view move_text(Move move) {
  thread_local std::vector<std::string> texts(Move::pass().code() + 1);
  std::string& text = texts.at(move.code());
  if (text.empty()) text = to_string(move);
  return text;
}

}  // namespace

ArrowColumn table_of_no_games() {
  using enum ArrowColumn::Type;
  std::vector<ArrowColumn> columns{{"game", int64}};
  for (const char* name :
       {"rules", "position", "south", "north", "event", "round", "date", "result", "termination", "pitlog_id"}) {
    columns.emplace_back(name, text);
  }
  columns.push_back(ArrowColumn::list("moves", text));
  columns.push_back(ArrowColumn::list("score", int32));
  columns.push_back(ArrowColumn::map("tags", text, text));
  columns.push_back(ArrowColumn::map("comments", int32, text));
  return {"", structure, std::move(columns)};
}

void add_game_row(ArrowColumn& table, const Record& game, std::int64_t number) {
  NewRow row(table);
  row.next().add(number);
  row.next().add(rules_name_of(game));
  row.text_or_null(game.set_up ? game.set_up->text() : "");
  row.text_or_null(game.south);
  row.text_or_null(game.north);
  row.text_or_null(game.event);
  row.text_or_null(game.round);
  row.text_or_null(to_string(game.date));
  row.next().add(to_string(game.result));
  row.text_or_null(game.termination);
  row.text_or_null(lasting_id_text(game.pitlog_id));

  ArrowColumn& moves = row.next();
  for (const Ply& ply : game.plies) moves.child().add(move_text(ply.move));
  moves.end_row();

  ArrowColumn& score = row.next();
  if (game.score) {
    for (const Side side : {Side::south, Side::north}) score.child().add(std::int32_t{game.score->of(side)});
    score.end_row();
  } else {
    score.add_null();
  }

  ArrowColumn& tags = row.next();
  for (const Tag& tag : game.tags) add_entry<std::string_view>(tags, tag.name, tag.value);
  tags.end_row();

  ArrowColumn& comments = row.next();
  for (const Note& note : game.notes) {
    if (!note.comment.empty()) add_entry<std::int32_t>(comments, note.ply, note.comment);
  }
  comments.end_row();
  table.end_row();
}

ArrowColumn table_of_no_plies() {
  using enum ArrowColumn::Type;
  return {"",
          structure,
          {{"game", int64},
           {"ply", int32},
           {"rules", text},
           ArrowColumn::list("board", int16),
           {"side", int8},
           {"move", int16},
           {"captured", int16},
           {"extra_move", boolean},
           {"imposed", boolean},
           {"points", float32},
           {"final_margin", float32}}};
}

void add_ply_rows(ArrowColumn& table, const Record& game, std::int64_t number) {
  PlyRun run{game.rules};
  run.add(game, number);
  const std::string_view rules = rules_name_of(game);
  for (std::size_t index = 0; index < run.facts.size(); ++index) {
    const PlyFacts& ply = run.facts[index];
    const std::size_t cells = run.boards.size() / run.facts.size();
    NewRow row(table);
    row.next().add(ply.game);
    row.next().add(ply.ply);
    row.next().add(rules);
    ArrowColumn& board = row.next();
    board.child().add_numbers(&run.boards[index * cells], cells);
    board.end_row();
    row.next().add(ply.side);
    row.next().add(ply.move);
    row.next().add(ply.captured);
    row.next().add(ply.extra_move);
    row.next().add(ply.imposed);
    row.number_or_null(ply.points);
    row.number_or_null(ply.final_margin);
    table.end_row();
  }
}

}  // namespace pitlog::python
