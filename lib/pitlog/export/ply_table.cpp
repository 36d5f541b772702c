#include "pitlog/export/ply_table.h"

#include <fmt/format.h>

#include <utility>

#include <map>
#include "pitlog/records/date.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/writers.h"
#include "pitlog/records/rule_set_names.h"
#include "pitlog/rules/boards.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

/// What several columns need of one game. The vectors have an item for each ply from 0, which is the start.
struct PlayedGame : ExportedGame {
  Notation notation;
  std::size_t first_row;  ///< its ply
  std::vector<Position> after = {};
  std::vector<Effect> effects = {};
  std::vector<std::string> moves = {};
  std::map<std::string_view, std::vector<CommentCommand>> commands = {};  ///< by key
  std::map<std::string_view, std::string_view> tags = {};

  [[nodiscard]] std::size_t last_ply() const { return record.plies.size(); }
  [[nodiscard]] std::size_t rows() const { return last_ply() + 1 - first_row; }
  [[nodiscard]] const Position& before(std::size_t ply) const { return after[ply == 0 ? 0 : ply - 1]; }
  [[nodiscard]] Side side(std::size_t ply) const { return record.plies[ply - 1].side; }
};

namespace {

using Number = std::optional<std::int64_t>;
using Texts = std::vector<std::string_view>;

// The four ways to fill a column: with one value for the game, or one for each row, for each move, or for each grade.

template <class Value>
auto for_game(Value value) {
  return [value](const PlayedGame& game, ColumnCells& cells) {
    cells.add(value(game));
    cells.repeat(game.last_ply() - game.first_row);
  };
}

template <class Value>
auto for_rows(Value value) {
  return [value](const PlayedGame& game, ColumnCells& cells) {
    for (std::size_t ply = game.first_row; ply <= game.last_ply(); ++ply) cells.add(value(game, ply));
  };
}

template <class Value>
auto for_moves(Value value) {
  return [value](const PlayedGame& game, ColumnCells& cells) {
    if (game.first_row == 0) cells.add(Number());
    for (std::size_t ply = 1; ply <= game.last_ply(); ++ply) cells.add(value(game, ply));
  };
}

template <class Value>
auto for_grades(bool proved, Value value) {
  return [proved, value](const PlayedGame& game, ColumnCells& cells) {
    if (game.grades.plies.empty()) {
      cells.add_nulls(game.rows());
      return;
    }
    for (std::size_t ply = game.first_row; ply <= game.last_ply(); ++ply) {
      const Grade* grade = game.grades.grade(ply);
      if (grade != nullptr && grade->is_proved() == proved) {
        cells.add(value(game, ply, *grade));
      } else {
        cells.add(Number());
      }
    }
  };
}

// `texts` begins at ply 0.
void add_texts(const PlayedGame& game, const Texts& texts, ColumnCells& cells) {
  for (std::size_t ply = game.first_row; ply <= game.last_ply(); ++ply) cells.add(texts[ply]);
}

void add_comments(const PlayedGame& game, ColumnCells& cells) {
  Texts comments(game.last_ply() + 1);
  for (const Note& note : game.record.notes) comments[note.ply] = note.comment;
  add_texts(game, comments, cells);
}

void add_command(const PlayedGame& game, std::string_view key, ColumnCells& cells) {
  Texts values(game.last_ply() + 1);
  if (const auto commands = game.commands.find(key); commands != game.commands.end()) {
    for (const CommentCommand& command : commands->second) values[command.ply] = command.value;
  }
  add_texts(game, values, cells);
}

void add_tag(const PlayedGame& game, const PlySurvey::Name& name, ColumnCells& cells) {
  const auto tag = game.tags.find(name.name);
  const bool is_there = tag != game.tags.end();
  if (auto items = is_there && name.is_list() ? items_by_ply(tag->second, game.last_ply()) : std::nullopt) {
    items->insert(items->begin(), "");
    add_texts(game, *items, cells);
    return;
  }
  if (!is_there || cells.type() == CellType::decimal) {
    cells.add(Number());
  } else if (tag->second.empty()) {
    cells.add_empty_text();
  } else {
    cells.add(tag->second);
  }
  cells.repeat(game.last_ply() - game.first_row);
}

// `number_in` gives the cell for the board before each move.
template <class NumberIn>
void add_from_boards(const PlayedGame& game, ColumnCells& cells, NumberIn number_in) {
  const std::span<std::int64_t> added = cells.add_nulls(game.rows());
  with_game(game.record.rules.game(), [&]<class G>(G) {
    for (std::size_t row = 0; row < added.size(); ++row) {
      added[row] = number_in(G(), board_of<typename G::Board>(game.before(game.first_row + row)));
    }
  });
}

void add_contents(const PlayedGame& game, Side row, int column, ColumnCells& cells) {
  const RuleSet& rules = game.record.rules;
  if (column >= with_game(rules.game(), [&]<class G>(G) { return G::columns(rules); })) {
    cells.add_nulls(game.rows());
    return;
  }
  add_from_boards(game, cells, [=]<class G>(G, const auto& board) { return G::content(board, row, column); });
}

void add_stores(const PlayedGame& game, Side side, ColumnCells& cells) {
  add_from_boards(game, cells, [side](auto /*game*/, const auto& board) {
    const std::optional<Score> score = score_of(board);
    return score ? score->of(side) : ColumnCells::kNull;
  });
}

std::string best_move(const PlayedGame& game, std::size_t ply, const Grade& grade) {
  if (grade.loss == 0) return game.moves[ply];
  if (grade.better == Move()) return "";
  return Token::of(grade.better, game.side(ply), game.notation, game.record.rules.pits()).text();
}

Number final_margin_for_mover(const PlayedGame& game, std::size_t ply) {
  if (!game.record.score || game.record.result == Result::unfinished) return std::nullopt;
  return game.record.score->lead(game.side(ply));
}

const std::string& rules_name(const PlayedGame& game) {
  thread_local RuleSetNames names;
  return names.of(game.record.rules);
}

}  // namespace

PlyTable::PlyTable(const PlySurvey& survey, Layout layout, Notation notation) : layout_(layout), notation_(notation) {
  using enum CellType;
  add_logged_columns(survey);
  add_derived(std::string(kNextMoveColumn), name, for_rows([](const PlayedGame& game, std::size_t ply) {
                return ply < game.last_ply() ? std::string_view(game.moves[ply + 1]) : "";
              }));
  add_derived(std::string(kFirstDerivedColumn), name, for_moves([](const PlayedGame& game, std::size_t ply) {
                return std::string_view(game.side(ply) == Side::south ? game.record.south : game.record.north);
              }));
  add_board_columns(survey.widest_row);
  add_derived("captured", small_integer,
              for_moves([](const PlayedGame& game, std::size_t ply) { return game.effects[ply].captured; }));
  add_derived("extra_move", truth,
              for_moves([](const PlayedGame& game, std::size_t ply) { return game.effects[ply].extra_move; }));
  add_grade_columns();
  for (const PlySurvey::Name& key : survey.keys) {
    add_derived(key.name, key.has_only_decimals ? decimal : text,
                [key](const PlayedGame& game, ColumnCells& cells) { add_command(game, key.name, cells); });
  }
  add_derived(std::string(kLastDerivedColumn), small_integer, for_moves(final_margin_for_mover));
}

void PlyTable::add_logged_columns(const PlySurvey& survey) {
  using enum CellType;
  add_logged("game", integer, for_game([](const PlayedGame& game) { return game.id; }));
  add_logged("ply", integer, for_rows([](const PlayedGame& /*game*/, std::size_t ply) { return Number(ply); }));
  add_logged("side", name,
             for_moves([](const PlayedGame& game, std::size_t ply) { return to_string(game.side(ply)); }));
  add_logged("move", name,
             for_moves([](const PlayedGame& game, std::size_t ply) { return std::string_view(game.moves[ply]); }));
  add_logged("position", text,
             for_rows([](const PlayedGame& game, std::size_t ply) { return game.after[ply].text(); }));
  add_logged("rules", name, for_game(rules_name));
  add_logged("date", name, for_game([](const PlayedGame& game) { return to_string(game.record.date); }));
  add_logged("south", name, for_game([](const PlayedGame& game) { return game.record.south; }));
  add_logged("north", name, for_game([](const PlayedGame& game) { return game.record.north; }));
  add_logged("result", name, for_game([](const PlayedGame& game) { return to_string(game.record.result); }));
  add_logged("score", name,
             for_game([](const PlayedGame& game) { return game.record.score ? to_string(*game.record.score) : ""; }));
  for (std::size_t i = 0; i < kOptionalFields.size(); ++i) {
    if (!survey.has_field[i]) continue;
    const OptionalField field = kOptionalFields[i];
    add_logged(std::string(field.name), name,
               for_game([field](const PlayedGame& game) { return field.of(game.record); }));
  }
  for (const PlySurvey::Name& tag : survey.tags) {
    add_logged(header_for_tag(tag.name), tag.is_list() && tag.has_only_decimals ? decimal : name,
               [tag](const PlayedGame& game, ColumnCells& cells) { add_tag(game, tag, cells); });
  }
  if (survey.has_comments) add_logged("comment", text, add_comments);
}

void PlyTable::add_board_columns(int widest_row) {
  for (const Side side : {Side::south, Side::north}) {
    for (int column = 0; column < widest_row; ++column) {
      add_derived(
          fmt::format("{}_{}", to_string(side), column + 1), CellType::small_integer,
          [side, column](const PlayedGame& game, ColumnCells& cells) { add_contents(game, side, column, cells); });
    }
    add_derived(fmt::format("{}_store", to_string(side)), CellType::small_integer,
                [side](const PlayedGame& game, ColumnCells& cells) { add_stores(game, side, cells); });
  }
}

void PlyTable::add_grade_columns() {
  const auto value = [](const PlayedGame& /*game*/, std::size_t /*ply*/, const Grade& grade) { return grade.value; };
  const auto loss = [](const PlayedGame& /*game*/, std::size_t /*ply*/, const Grade& grade) { return grade.loss; };
  add_derived("proved", CellType::truth, for_rows([](const PlayedGame& game, std::size_t ply) {
                const Grade* grade = game.grades.grade(ply);
                return grade != nullptr ? Number(grade->is_proved()) : Number();
              }));
  for (const bool proved : {true, false}) {
    const std::string prefix = proved ? "" : "estimated_";
    add_derived(prefix + "value", CellType::small_integer, for_grades(proved, value));
    add_derived(prefix + "loss", CellType::small_integer, for_grades(proved, loss));
    add_derived(prefix + "best_move", CellType::name, for_grades(proved, best_move));
  }
}

void PlyTable::add_logged(std::string name, CellType type, Fill fill) {
  folded_names_.insert(fold_case(name));
  sources_.push_back({{std::move(name), type}, std::move(fill)});
}

void PlyTable::add_derived(std::string name, CellType type, Fill fill) {
  while (folded_names_.contains(fold_case(name))) name += '_';
  add_logged(std::move(name), type, std::move(fill));
}

std::vector<ColumnHead> PlyTable::columns() const {
  std::vector<ColumnHead> columns;
  columns.reserve(sources_.size());
  for (const Source& source : sources_) columns.push_back(source.column);
  return columns;
}

void PlyTable::add(const ExportedGame& game, TableRows& rows) const {
  const Record& record = game.record;
  const bool is_bare_result = record.plies.empty() && record.result != Result::unfinished;
  if (layout_ == Layout::parquet && is_bare_result) return;  // it reached no position
  if (game.kept_plies && record.plies.empty()) return;
  const bool has_note_at_start = !record.notes.empty() && record.notes[0].ply == 0;
  const bool has_row_for_start = layout_ == Layout::parquet || record.plies.empty() || has_note_at_start;

  PlayedGame played{game, notation_, has_row_for_start && !game.kept_plies ? 0U : 1U};
  played.after.assign(record.plies.size() + 1, record.start());
  played.effects.resize(played.after.size());
  played.moves.resize(played.after.size());
  for (std::size_t ply = 1; ply <= record.plies.size(); ++ply) {
    played.after[ply] = played.after[ply - 1];
    played.effects[ply] = played.after[ply].play(record.plies[ply - 1].move);
    played.moves[ply] = ply_text(record, ply - 1, notation_);
  }
  for (const CommentCommand& command : commands_of(game)) played.commands[command.key].push_back(command);
  for (const Tag& tag : record.tags) played.tags.emplace(tag.name, tag.value);
  for (std::size_t column = 0; column < sources_.size(); ++column) sources_[column].fill(played, rows[column]);
  if (!game.kept_plies) return;
  for (ColumnCells& cells : rows) cells.thin_out(*game.kept_plies);
}

}  // namespace pitlog
