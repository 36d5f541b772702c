#include "pitlog/records/formats/ply_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "pitlog/records/formats/lists.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

Span cell_of(Row row, Role role) {
  const auto cell = std::ranges::find_if(row, [role](const RowCell& each) { return each.column->role == role; });
  return cell == row.end() ? Span() : cell->value;
}

std::optional<int> ply_number(Row row) {
  const std::string_view text = cell_of(row, Role::ply).text;
  return parse_count(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
}

void read_field(Field field, const Span& value, RawRecord& record) {
  // Programs write the result and the score so far in each row, so the last row has the final ones.
  if (field == Field::score || (field == Field::result && record[field].text == "*")) record[field] = {};
  if (record[field].text != value.text) record.set(field, value);
}

void read_side(const Span& value, RawRecord& record) {
  auto side = parse_side(value.text);
  if (value.text == record[Field::south].text && value.text != record[Field::north].text) side = Side::south;
  if (value.text == record[Field::north].text && value.text != record[Field::south].text) side = Side::north;
  if (side) {
    record.plies.back().claims = RawPly::claim_for(*side);
  } else {
    record.fail(Code::syntax, value.at, say("{0} is not a side; write south or north", quote(value.text)),
                record.plies.size());
  }
}

// Under any other name than `position`, a column may hold something else, such as the number of a table.
bool holds_board(const RowCell& cell) {
  if (cell.column->role != Role::board && cell.column->role != Role::boards) return false;
  return equals_lower(cell.column->header, "position") || looks_like_board(cell.value.text);
}

}  // namespace

PlyRows::PlyRows(std::span<const Column> columns)
    : names_games_(std::ranges::count(columns, Role::game, &Column::role) != 0),
      numbers_plies_(std::ranges::count(columns, Role::ply, &Column::role) != 0) {}

void PlyRows::begin_game(Row row) {
  name_ = cell_of(row, Role::game).text;
  first_ply_ = ply_number(row) == 0 ? 0 : 1;
}

// An empty game cell is a merged one. Joined files may use a name again, but then the plies count anew.
bool PlyRows::starts_game(Row row) const {
  if (!names_games_) return ply_number(row) == first_ply_;
  const std::string_view name = cell_of(row, Role::game).text;
  return !name.empty() && name != name_;
}

void PlyRows::begin_record(RawRecord& record) {
  if (must_see_all_games() && !seen_.insert(Digest::of(name_))) {
    record.fail(Code::syntax, record.begin,
                say("game {0} has rows further up too; sort the table by game", quote(name_)));
  }
  extras_.clear();
  rows_ = 0;
}

void PlyRows::add(Row row, RawRecord& record) {
  const std::size_t expected = first_ply_ + rows_;
  ++rows_;
  if (const Span ply = cell_of(row, Role::ply); !ply.text.empty() && ply_number(row) != expected) {
    record.fail(
        Code::syntax, ply.at,
        say("this row is ply {0}, where ply {1} should come; a game needs all its plies, sorted by game and ply",
            quote(ply.text), expected));
    return;
  }
  const std::size_t before = record.plies.size();
  const Span move = cell_of(row, Role::move);
  if (!move.text.empty()) read_lone_move(move, message("each row holds one ply, such as 3 or e1-g1"), record);
  const std::size_t ply = record.plies.size();
  for (const RowCell& cell : row) {
    const Role role = cell.column->role;
    if (holds_board(cell)) {
      record.add_board(ply, cell.value);
    } else if (role == Role::field) {
      read_field(cell.column->field, cell.value, record);
    } else if (role == Role::comments) {
      record.add_note(ply, cell.value.text, false, cell.value.at);
    } else if (role == Role::side) {
      if (ply > before) read_side(cell.value, record);
    } else if (role != Role::game && role != Role::move && role != Role::ply && role != Role::derived) {
      extras_.push_back({cell.column, ply, cell.value});
    }
  }
}

// A column with one value throughout a game is a tag. One that changes, such as a time, goes with each ply.
void PlyRows::end_record(RawRecord& record) const {
  struct Seen {
    const Extra* first;
    bool vary;
  };
  std::map<const Column*, Seen> by_column;
  for (const Extra& extra : extras_) {
    Seen& values = by_column.try_emplace(extra.column, Seen{&extra, false}).first->second;
    if (values.first->value.text != extra.value.text) values.vary = true;
  }
  for (const Extra& extra : extras_) {
    const Seen& values = by_column.at(extra.column);
    if (values.vary) {
      record.add_note(extra.ply, record.keep(fmt::format("{}={}", extra.column->tag, extra.value.text)), false,
                      extra.value.at);
    } else if (values.first == &extra) {
      record.set_tag(extra.column->tag, extra.value);
    }
  }
}

}  // namespace pitlog
