#include "pitlog/records/workbooks/workbook.h"

#include <algorithm>

#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/spelling.h"
#include "pitlog/records/workbooks/workbook_parts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// A line for each row, so that an import counts rows as the spreadsheet does.
Sheet table_of(const Grid& grid) {
  Sheet sheet{grid.name(), std::string(kByteOrderMark), {}};
  Grid::Place next{0, 0};
  for (const auto& [place, cell] : grid.cells()) {
    if (place.row != next.row || sheet.cells.empty()) {
      sheet.csv.append(place.row - next.row, '\n');
      sheet.cells.push_back({sheet.csv.size(), place.row + 1, 1});
      next = {place.row, 0};
    }
    sheet.csv.append(place.column - next.column, ',');
    sheet.cells.push_back({sheet.csv.size(), place.row + 1, place.column + 1});
    // In quotes, an error's code is mere text.
    if (!cell.is_error && is_spreadsheet_error(cell.text)) {
      append_text_cell(sheet.csv, cell.text, /*guarded=*/false);
    } else {
      append_cell(sheet.csv, cell.text);
    }
    next = place;
    if (sheet.csv.size() > limits::kWorkbookBytes)
      throw UnreadableLog(say("the sheet {0} is too large; save it as CSV", quote(grid.name())));
  }
  sheet.csv += '\n';
  return sheet;
}

bool is_table_of_games(const Grid& grid, const ColumnNames& columns) {
  try {
    return find_csv_header(table_of(grid).csv, columns).has_value();
  } catch (const UnreadableLog&) {
    return true;  // its reader says what is wrong
  }
}

std::string names_of_sheets(const std::vector<Grid>& grids) {
  std::vector<std::string> names;
  names.reserve(grids.size());
  for (const Grid& grid : grids) names.push_back(quote(grid.name()));
  return list_in_words(names, say("and"));
}

// By its name, or else by its number.
const Grid& sheet_named(const std::vector<Grid>& grids, const std::string& name) {
  const auto named = std::ranges::find_if(
      grids, [&](const Grid& grid) { return fold_case(normal_name(grid.name())) == fold_case(normal_name(name)); });
  if (named != grids.end()) return *named;
  const int number = parse_count(name).value_or(0);
  if (number >= 1 && number <= std::ssize(grids)) return grids[number - 1];
  throw UnreadableLog(say("there is no sheet {0}; the workbook has {1}", quote(name), names_of_sheets(grids)));
}

std::vector<Grid> read_grids(std::string_view workbook) {
  const Archive archive(workbook);
  std::size_t used = 0;
  std::vector<Grid> grids;
  if (archive.has("xl/workbook.xml")) grids = read_xlsx(archive, used);
  if (archive.has("content.xml")) grids = read_ods(archive, used);
  if (grids.empty()) throw UnreadableLog(say("this is a zip archive, and no workbook; unpack it"));
  return grids;
}

}  // namespace

std::vector<std::string> sheet_names(std::string_view workbook) {
  std::vector<std::string> names;
  for (const Grid& grid : read_grids(workbook)) names.push_back(grid.name());
  return names;
}

Sheet read_sheet(std::string_view workbook, const ReadOptions& options) {
  std::vector<Grid> grids = read_grids(workbook);
  if (!options.sheet.empty()) return table_of(sheet_named(grids, options.sheet));

  std::erase_if(grids, [](const Grid& grid) { return grid.is_hidden; });
  if (grids.empty()) throw UnreadableLog(say("all the sheets are hidden; choose one with --sheet"));
  const auto is_other = [&](const Grid& grid) { return !is_table_of_games(grid, options.columns); };
  if (std::ranges::all_of(grids, is_other)) return table_of(grids[0]);
  std::erase_if(grids, is_other);
  if (grids.size() > 1)
    throw UnreadableLog(say("the sheets {0} have games; choose one with --sheet", names_of_sheets(grids)));
  return table_of(grids[0]);
}

}  // namespace pitlog
