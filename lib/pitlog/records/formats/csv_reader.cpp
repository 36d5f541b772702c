// Reads tables, with a game a row or a ply a row.

#include <memory>
#include <optional>
#include <vector>

#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/lists.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/formats/ply_rows.h"
#include "pitlog/records/formats/skim.h"
#include "pitlog/records/read_options.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

class TableReader : public Reader {
 public:
  explicit TableReader(CsvHeader header) : header_(std::move(header)) {}
  [[nodiscard]] std::size_t header_size() const final { return header_.size; }

 protected:
  // Puts the next row with a game in it into `row_`, and leaves `at_` at its start.
  bool peek_row() {
    while (at_ < text_.size()) {
      split_row(text_, at_, header_.separator, row_);
      if (!row_.is_filler() && !repeats_header()) return true;
      at_ = row_.end;
    }
    return false;
  }

  // False, with the record failed, if the row's cells cannot be matched to the columns.
  bool row_is_sound(RawRecord& record) const {
    if (row_.bad_quote != kNowhere) {
      record.fail(Code::syntax, row_.bad_quote,
                  say("this quote does not close at the end of its cell; write a quote inside a cell twice"));
      return false;
    }
    for (const Span& cell : row_.cells) {
      if (!cell.text.starts_with('#') || text_[cell.at] == '"' || !is_spreadsheet_error(cell.text)) continue;
      record.fail(Code::syntax, cell.at,
                  cell.text == kUncomputed
                      ? say("this formula was never computed; recalculate the workbook in a spreadsheet, and save it")
                      : say("this cell is a spreadsheet's error, {0}; mend its formula, or type the value", cell.text));
      return false;
    }
    for (std::size_t i = header_.columns.size(); i < row_.cells.size(); ++i) {
      if (row_.cells[i].text.empty()) continue;
      record.fail(Code::syntax, row_.cells[i].at,
                  say("{0} is in column {1}, but the header names {2}; put a cell that holds {3} in double quotes",
                      quote(row_.cells[i].text), i + 1, header_.columns.size(), quote({&header_.separator, 1})));
      return false;
    }
    return true;
  }

  // R writes NA for a missing value, and quotes text. In a column of tags, words such as None may well be meant.
  [[nodiscard]] bool is_missing(const Column& column, const Span& cell) const {
    if (cell.text.empty() || (column.may_be_index && parse_count(cell.text))) return true;
    const bool may_be_word_for_it = ascii_lower(cell.text[0]) == 'n' || cell.text[0] == '<';
    if (!may_be_word_for_it || text_[cell.at] == '"') return false;
    return column.role == Role::tag ? cell.text == "NA" : is_missing_value(cell.text);
  }

  Span value_of(const Span& cell, RawRecord& record) {
    storage_.clear();
    Span value = cell;
    value.text = cell_text(text_, cell, storage_);
    if (!storage_.empty()) value.text = record.keep(std::string(value.text));
    return value;
  }

  CsvHeader header_;
  CsvRow row_;

 private:
  // Files that were joined end to end.
  [[nodiscard]] bool repeats_header() const {
    if (row_.cells.size() == 1 && row_.cells[0].text.starts_with("sep=")) return true;
    if (row_.cells.size() < header_.columns.size()) return false;
    return std::equal(header_.columns.begin(), header_.columns.end(), row_.cells.begin(),
                      [](const Column& column, const Span& cell) { return column.header == cell.text; });
  }

  std::string storage_;
};

class GameRowReader final : public TableReader {
 public:
  GameRowReader(CsvHeader header, const ReadOptions& options) : TableReader(std::move(header)), options_(options) {}

  [[nodiscard]] bool can_reread() const override { return true; }

  std::size_t cut(std::string_view text) override {
    // Only a quoted cell can hold a line end, so the lines before the first quote are whole rows.
    std::size_t at = line_start(text, std::min(text.find('"'), text.size()));
    while (at < text.size()) {
      split_row(text, at, header_.separator, row_);
      if (row_.may_go_on) break;
      at = row_.end;
    }
    return at;
  }

  bool next(RawRecord& record) override {
    if (!peek_row()) return false;
    record.reset(at_);
    record.end = row_.end;
    at_ = row_.end;
    if (!row_is_sound(record)) return true;
    for (std::size_t i = 0; i < std::min(row_.cells.size(), header_.columns.size()); ++i) {
      read_cell(header_.columns[i], row_.cells[i], record);
    }
    if (!record.tells_of_a_game() && !record.names_a_pairing()) {
      record.fail(Code::syntax, record.begin, say("this row is not a game: it has neither moves nor a result"));
    }
    return true;
  }

 private:
  void read_cell(const Column& column, const Span& cell, RawRecord& record) {
    if (is_missing(column, cell)) {
      if (column.role == Role::field) record.set(column.field, {{}, cell.at, cell.end});
      return;
    }
    if (column.role == Role::comments && record.may_skim && skim_comments(cell, record)) return;
    const Span value = value_of(cell, record);
    if (column.role == Role::field) {
      record.set(column.field, value);
    } else if (column.role == Role::moves) {
      read_moves_cell(cell, value.text, record);
    } else if (column.may_name_rules && options_.takes_for_rules(value.text)) {
      record.set(Field::rules, value);
    } else if (!read_boards_or_notes(column.role, value, record)) {
      record.set_tag(column.tag, value);
    }
  }

  [[nodiscard]] std::size_t start_of_text(const Span& cell) const { return cell.at + (text_[cell.at] == '"' ? 1 : 0); }

  bool skim_comments(const Span& cell, RawRecord& record) const {
    if (text_[cell.at] != '"') return false;
    const std::string_view up_to_quote = text_.substr(0, cell.end - 1);
    const std::size_t end = skim_comments_by_ply(up_to_quote, cell.at + 1, /*has_doubled_quotes=*/true, record);
    if (end != npos && end != up_to_quote.size()) record.notes.clear();
    return end == up_to_quote.size();
  }

  bool read_boards_or_notes(Role role, const Span& value, RawRecord& record) const {
    if (role == Role::boards) return read_board_list({value.text, static_cast<Offset>(start_of_text(value))}, record);
    return role != Role::tag && read_notes(value, role == Role::annotations, record);
  }

  void read_moves_cell(const Span& cell, std::string_view moves, RawRecord& record) const {
    const std::size_t at = start_of_text(cell);
    // A spreadsheet makes 3.0 of a game of one ply, which would be read as a turn number and a ply.
    const auto lone_ply = moves.ends_with(".0") ? parse_ply(moves) : std::nullopt;
    const bool stands_in_piece = moves.data() == text_.data() + at;
    if (lone_ply) {
      record.add_ply(*lone_ply, at);
    } else if (stands_in_piece && !moves.empty() && is_digit(moves[0])) {
      read_moves_in_piece(text_.substr(0, at + moves.size()), at, record);
    } else {
      read_moves_or_list(moves, at, record);
    }
  }

  const ReadOptions& options_;
};

class PlyRowReader final : public TableReader {
 public:
  explicit PlyRowReader(CsvHeader header) : TableReader(std::move(header)), rows_(header_.columns) {}

  [[nodiscard]] bool sequential() const override { return rows_.must_see_all_games(); }

  std::size_t cut(std::string_view text) override {
    open(text, 0);
    std::size_t last = 0;
    bool first = true;
    RawRecord scratch;
    while (peek_cells(scratch) && !row_.may_go_on) {
      if (first || rows_.starts_game(cells_)) {
        rows_.begin_game(cells_);
        if (!first) last = at_;
      }
      first = false;
      at_ = row_.end;
    }
    return last;
  }

  bool next(RawRecord& record) override {
    if (!peek_row()) return false;
    record.reset(at_);
    peek_cells(record);
    rows_.begin_game(cells_);
    rows_.begin_record(record);
    do {
      if (row_is_sound(record) && !record.failed()) rows_.add(cells_, record);
      record.end = row_.end;
      at_ = row_.end;
    } while (peek_cells(record) && !rows_.starts_game(cells_));
    rows_.end_record(record);
    return true;
  }

 private:
  // As `peek_row`, and fills `cells_`. `record` keeps any text that they need.
  bool peek_cells(RawRecord& record) {
    if (!peek_row()) return false;
    cells_.clear();
    for (std::size_t i = 0; i < std::min(row_.cells.size(), header_.columns.size()); ++i) {
      const Column& column = header_.columns[i];
      if (column.role == Role::derived || is_missing(column, row_.cells[i])) continue;
      cells_.push_back({&column, value_of(row_.cells[i], record)});
    }
    return true;
  }

  PlyRows rows_;
  std::vector<RowCell> cells_;
};

// A column of moves with one ply in each row, and nothing to show that each row is a game.
void refuse_if_ambiguous(std::string_view head, const CsvHeader& header, const ReadOptions& options) {
  constexpr int kFewestRows = 3;
  const auto moves = header.column_of(Role::moves);
  const auto is_of_a_game = [](const Column& column) {
    return column.role == Role::field && column.field != Field::rules;
  };
  if (!moves || options.format || options.columns.contains("moves") ||
      std::ranges::any_of(header.columns, is_of_a_game))
    return;
  int rows = 0;
  CsvRow row;
  for (std::size_t at = header.size; at < head.size(); at = row.end) {
    split_row(head, at, header.separator, row);
    if (row.is_filler() || row.cells.size() <= *moves) continue;
    if (!parse_ply(row.cells[*moves].text)) return;
    ++rows;
  }
  if (rows < kFewestRows) return;
  throw UnreadableLog(
      say("each row has one ply; pass --column move={0} if they make up longer games, or --column moves={0} if each is "
          "a game",
          shell_word(header.columns[*moves].header)));
}

std::string why_no_table_of_games(std::string_view head, ColumnNames names) {
  const std::string first_line = quote(line_at(head, skip_blanks(head, 0)));
  names.try_emplace("south");
  names.try_emplace("north");
  if (!find_csv_header(head, names)) {
    return say("no column is named 'moves' (the table begins {0}); name it with --column moves=HEADER", first_line);
  }
  return say(
      "the table has results, but no columns that are named for the players (it begins {0}); name them with "
      "--column south=HEADER --column north=HEADER",
      first_line);
}

}  // namespace

std::unique_ptr<Reader> make_csv_reader(std::string_view head, const ReadOptions& options) {
  auto header = find_csv_header(head, options.columns);
  if (!header) throw NotALog(why_no_table_of_games(head, options.columns));
  if (header->column_of(Role::move) || header->column_of(Role::board))
    return std::make_unique<PlyRowReader>(std::move(*header));
  refuse_if_ambiguous(head, *header, options);
  return std::make_unique<GameRowReader>(std::move(*header), options);
}

}  // namespace pitlog
