// The cells of an OpenDocument spreadsheet (OASIS OpenDocument 1.3, part 3, section 9).
#include <algorithm>
#include <cstdio>

#include "pitlog/records/limits.h"
#include "pitlog/records/spelling.h"
#include "pitlog/records/workbooks/workbook_parts.h"

namespace pitlog {
namespace {

bool is_named(pugi::xml_node node, std::string_view name) { return node.name() == name; }

void append_paragraph(std::string& text, pugi::xml_node parent, std::size_t depth) {
  constexpr unsigned kMostSpaces = 1000;
  for (const pugi::xml_node node : parent.children()) {
    if (node.type() == pugi::node_pcdata) text += node.value();
    if (is_named(node, "s")) text.append(std::min(node.attribute("c").as_uint(1), kMostSpaces), ' ');
    if (is_named(node, "tab")) text += '\t';
    if (is_named(node, "line-break")) text += '\n';
    if (depth < limits::kNesting && !is_named(node, "annotation")) append_paragraph(text, node, depth + 1);
  }
}

// From "PT20H28M00S".
std::string text_of_duration(const char* iso) {
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
  if (std::sscanf(iso, "PT%6dH%6dM%6d", &hours, &minutes, &seconds) != 3) return iso;
  return duration_text(std::chrono::hours(hours) + std::chrono::minutes(minutes) + std::chrono::seconds(seconds));
}

// A cell shows its value in the style of its locale, so the value itself is taken where there is one.
std::string text_of_ods_cell(pugi::xml_node cell) {
  if (const pugi::xml_attribute date = cell.attribute("date-value")) {
    const std::string_view moment = date.value();
    return std::string(moment.ends_with("T00:00:00") ? moment.substr(0, moment.find('T')) : moment);
  }
  if (const pugi::xml_attribute time = cell.attribute("time-value")) return text_of_duration(time.value());
  const bool is_text = cell.attribute("value-type").value() == std::string_view("string");
  if (const pugi::xml_attribute number = cell.attribute("value"); number && !is_text)
    return number_text(number.as_double());
  std::string text;
  for (const pugi::xml_node paragraph : cell.children("p")) {
    if (!text.empty()) text += '\n';
    append_paragraph(text, paragraph, 0);
  }
  return text;
}

Grid::Cell content_of_ods_cell(pugi::xml_node cell) {
  std::string text = text_of_ods_cell(cell);
  // LibreOffice says so in a second attribute of this name, with a prefix of its own.
  const auto says_error = [](pugi::xml_attribute each) {
    return each.name() == std::string_view("value-type") && each.value() == std::string_view("error");
  };
  const bool has_formula = !cell.attribute("formula").empty();
  if (std::any_of(cell.attributes_begin(), cell.attributes_end(), says_error) ||
      (has_formula && is_spreadsheet_error(text))) {
    return Grid::error(text);
  }
  if (has_formula && text.empty() && !cell.child("p")) return Grid::error(kUncomputed);
  return {std::move(text)};
}

bool is_hidden(pugi::xml_node table, pugi::xml_node styles) {
  const pugi::xml_node style = styles.find_child_by_attribute("name", table.attribute("style-name").value());
  return !style.child("table-properties").attribute("display").as_bool(true);
}

std::uint32_t count_in(pugi::xml_node node, const char* attribute) {
  return std::clamp(node.attribute(attribute).as_uint(1), 1U, Grid::kMostRows);
}

class OdsTable {
 public:
  explicit OdsTable(Grid& grid) : grid_(grid) {}

  void read(pugi::xml_node table) {
    read_rows(table, 0);
    for (const auto& [top, last_row] : merged_) grid_.merge(top, {last_row, top.column});
  }

 private:
  // Rows may be in groups, such as those that are printed on every page.
  void read_rows(pugi::xml_node parent, std::size_t depth) {
    for (const pugi::xml_node node : parent.children()) {
      if (is_named(node, "table-row")) {
        const std::uint32_t rows = count_in(node, "number-rows-repeated");
        read_row(node, rows);
        row_ = std::min(row_ + rows, Grid::kMostRows);
      } else if (std::string_view(node.name()).starts_with("table-") && depth < limits::kNesting) {
        read_rows(node, depth + 1);
      }
    }
  }

  // Equal neighbours are written once, with a count. Empty ones fill the sheet to its edges.
  void read_row(pugi::xml_node cells, std::uint32_t rows) {
    std::uint32_t column = 0;
    for (const pugi::xml_node cell : cells.children()) {
      if (!is_named(cell, "table-cell") && !is_named(cell, "covered-table-cell")) continue;
      const Grid::Cell content = is_named(cell, "table-cell") ? content_of_ods_cell(cell) : Grid::Cell();
      const std::uint32_t end = std::min(column + count_in(cell, "number-columns-repeated"), Grid::kMostColumns + 1);
      const std::uint32_t span = count_in(cell, "number-rows-spanned");
      for (; !content.text.empty() && column < end; ++column) {
        for (std::uint32_t copy = 0; copy < rows; ++copy) grid_.set({row_ + copy, column}, content);
        if (span > 1) merged_.emplace_back(Grid::Place{row_, column}, row_ + span - 1);
      }
      column = end;
    }
  }

  Grid& grid_;
  std::uint32_t row_ = 0;
  std::vector<std::pair<Grid::Place, std::uint32_t>> merged_;  // each top cell, with the last row that it covers
};

}  // namespace

std::vector<Grid> read_ods(const Archive& archive, std::size_t& used) {
  const pugi::xml_document content = archive.xml("content.xml");
  std::vector<Grid> grids;
  for (const pugi::xml_node table : content.document_element().child("body").child("spreadsheet").children("table")) {
    Grid& grid = grids.emplace_back(table.attribute("name").value(), used);
    grid.is_hidden = is_hidden(table, content.document_element().child("automatic-styles"));
    OdsTable(grid).read(table);
  }
  return grids;
}

}  // namespace pitlog
