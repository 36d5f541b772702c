#include "pitlog/export/parquet/as_log.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "pitlog/export/parquet/table_reader.h"
#include "pitlog/export/parquet/table_writer.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {
namespace {

using ColumnList = std::vector<std::string>;

bool has_all(const ColumnList& names, std::initializer_list<std::string_view> needed) {
  return std::ranges::all_of(needed, [&](std::string_view name) { return std::ranges::count(names, name) != 0; });
}

// A row of the table of games, of which a user may have dropped some columns.
struct GameCells {
  const ColumnList& names;
  const TableRows& rows;
  std::size_t row;

  std::string_view operator[](std::string_view name) const {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return "";
    const ColumnCells& cells = rows[found - names.begin()];
    return cells.values()[row] == ColumnCells::kNull ? "" : cells.text(cells.values()[row]);
  }
};

void append_json_line(std::string& out, const GameCells& game) {
  JsonWriter json(out);
  json.begin_object();
  for (const std::string_view name :
       {"rules", "event", "round", "date", "south", "north", "result", "termination", "pitlog_id"}) {
    if (!game[name].empty()) json.field(name, game[name]);
  }
  if (!game["start"].empty()) json.field("position", game["start"]);
  if (!game["south_score"].empty()) {
    json.field("score", std::string(game["south_score"]).append("-").append(game["north_score"]));
  }
  json.array("moves", split_words(game["moves"]));
  for (const std::string_view name : {"tags", "comments", "annotations"}) {
    if (const auto members = tags_from_json(game[name]); members && !members->empty()) {
      json.key(name).raw(tags_to_json(*members));
    } else if (!game[name].empty()) {
      json.field(name, game[name]);
    }
  }
  json.end_object();
  out += '\n';
}

// Leaves in `names` those that say what the others do not.
std::vector<bool> keep_logged_columns(ColumnList& names) {
  std::vector<bool> is_kept = find_derived_columns(names);
  is_kept.flip();
  ColumnList kept;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (names[column] == kNextMoveColumn) is_kept[column] = false;
    if (is_kept[column]) kept.push_back(names[column]);
  }
  names = kept;
  return is_kept;
}

std::string csv_header_of(const ColumnList& names) {
  std::vector<ColumnHead> columns;
  for (const std::string& name : names) columns.push_back({name, CellType::text});
  std::string header;
  append_csv_header(header, columns);
  return header;
}

}  // namespace

void write_parquet_as_log(const File& parquet, const File& log) {
  require_parquet("save the table as CSV");
  ColumnList names;
  bool is_of_games = false;
  ParquetReading reading;
  reading.choose = [&](const ColumnList& found) {
    names = found;
    is_of_games = has_all(names, {"rules", "moves", "result"});
    if (is_of_games) return std::vector<bool>(names.size(), true);
    if (!has_all(names, {"game", "ply", "rules", "move"})) {
      throw Error("this Parquet file lacks the columns that `pitlog export` writes; save the table as CSV");
    }
    std::vector<bool> is_kept = keep_logged_columns(names);
    log.write(csv_header_of(names));
    return is_kept;
  };
  reading.visit = [&](const TableRows& rows) {
    std::string text;
    if (is_of_games) {
      for (std::size_t row = 0; row < rows[0].values().size(); ++row) append_json_line(text, {names, rows, row});
    } else {
      append_csv_rows(text, rows);
    }
    log.write(text);
  };
  read_parquet(parquet, reading);
}

}  // namespace pitlog
