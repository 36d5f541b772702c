// The cells of an Office Open XML workbook (ECMA-376, part 1, section 18).
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "pitlog/records/date.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/spelling.h"
#include "pitlog/records/workbooks/workbook_parts.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// A date or a time is a number of days, and only its cell's format says which.
enum class Shown : std::uint8_t { number, date, time };

// Section 18.8.30 lists these.
Shown shown_by_built_in(unsigned format) {
  if ((format >= 18 && format <= 21) || (format >= 45 && format <= 47)) return Shown::time;
  const bool is_date =
      (format >= 14 && format <= 22) || (format >= 27 && format <= 36) || (format >= 50 && format <= 58);
  return is_date ? Shown::date : Shown::number;
}

// By the letters that are not quoted or escaped, nor in brackets as in [Red].
Shown shown_by_code(std::string_view code) {
  std::string letters;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char c = ascii_lower(code[at]);
    if (c == '"' || c == '[') {
      at = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
    } else if (c == '\\' || c == '_' || c == '*') {
      ++at;
    } else {
      letters += c;
    }
  }
  if (letters.find_first_of("dy") != std::string::npos || contains(letters, "mmm")) return Shown::date;
  return letters.find_first_of("hms") != std::string::npos ? Shown::time : Shown::number;
}

// The UTF-16 unit that `text` begins with, if it is written as in "_x000D_".
std::optional<int> escaped_unit(std::string_view text) {
  std::uint16_t unit = 0;
  const bool is_escape = text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
                         std::from_chars(&text[2], &text[6], unit, 16).ptr == &text[6];
  return is_escape ? std::optional<int>(unit) : std::nullopt;
}

// Section 22.9.2.19.
std::string unescaped(std::string_view text) {
  constexpr std::size_t kEscapeSize = 7;
  const auto is_surrogate = [](int unit, int first) { return unit >= first && unit < first + 0x400; };
  std::string plain;
  while (!text.empty()) {
    std::optional<int> code = escaped_unit(text);
    if (!code) {
      plain += text[0];
      text.remove_prefix(1);
      continue;
    }
    text.remove_prefix(kEscapeSize);
    if (const int low = escaped_unit(text).value_or(0); is_surrogate(*code, 0xD800) && is_surrogate(low, 0xDC00)) {
      code = 0x10000 + (*code - 0xD800) * 0x400 + (low - 0xDC00);
      text.remove_prefix(kEscapeSize);
    }
    append_character(plain, *code);
  }
  return plain;
}

// Rich text is in runs.
std::string text_of_string(pugi::xml_node item) {
  std::string text = unescaped(item.child_value("t"));
  for (const pugi::xml_node run : item.children("r")) text += unescaped(run.child_value("t"));
  return text;
}

// From "B7".
std::optional<Grid::Place> place_named(std::string_view name) {
  const std::size_t letters = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const int row = letters >= 1 && letters <= 3 ? parse_count(name.substr(letters)).value_or(0) : 0;
  if (row == 0) return std::nullopt;
  std::uint32_t column = 0;
  for (const char letter : name.substr(0, letters)) column = 26 * column + (letter - 'A' + 1);
  return Grid::Place{static_cast<std::uint32_t>(row - 1), column - 1};
}

class XlsxReader {
 public:
  XlsxReader(const Archive& archive, pugi::xml_node book)
      : first_day_(book.child("workbookPr").attribute("date1904").as_bool()
                       ? std::chrono::sys_days(std::chrono::year(1904) / 1 / 1)
                       : kSpreadsheetEpoch),
        awaits_computing_(book.child("calcPr").attribute("fullCalcOnLoad").as_bool()) {
    if (archive.has("xl/sharedStrings.xml")) {
      const pugi::xml_document strings = archive.xml("xl/sharedStrings.xml");
      for (const pugi::xml_node item : strings.document_element().children("si"))
        strings_.push_back(text_of_string(item));
    }
    if (archive.has("xl/styles.xml")) read_styles(archive.xml("xl/styles.xml").document_element());
  }

  void read_cells(pugi::xml_node sheet, Grid& grid) const {
    Grid::Place place{0, 0};
    for (const pugi::xml_node row : sheet.child("sheetData").children("row")) {
      place = {row.attribute("r").as_uint(place.row + 1) - 1, 0};
      for (const pugi::xml_node cell : row.children("c")) {
        place = place_named(cell.attribute("r").value()).value_or(place);
        grid.set(place, content_of(cell));
        ++place.column;
      }
      ++place.row;
    }
    for (const pugi::xml_node merged : sheet.child("mergeCells").children("mergeCell")) {
      const std::vector<std::string_view> corners = split(merged.attribute("ref").value(), ':');
      const auto first = place_named(corners.front());
      const auto last = place_named(corners.back());
      if (first && last) grid.merge(*first, *last);
    }
  }

 private:
  void read_styles(pugi::xml_node styles) {
    std::map<unsigned, Shown> own;
    for (const pugi::xml_node format : styles.child("numFmts").children("numFmt")) {
      own[format.attribute("numFmtId").as_uint()] = shown_by_code(format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : styles.child("cellXfs").children("xf")) {
      const unsigned format = style.attribute("numFmtId").as_uint();
      styles_.push_back(own.contains(format) ? own[format] : shown_by_built_in(format));
    }
  }

  // A program that writes a formula leaves its value out, or puts 0 and asks for all to be computed.
  [[nodiscard]] bool is_uncomputed(pugi::xml_node cell, std::string_view type) const {
    if (!cell.child("f")) return false;
    const std::string_view value = cell.child_value("v");
    const bool is_empty_text = type == "str" && cell.child("v") && !awaits_computing_;
    return value.empty() ? !is_empty_text : value == "0" && awaits_computing_;
  }

  [[nodiscard]] Grid::Cell content_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = cell.child("v").text();
    if (type == "inlineStr") return {text_of_string(cell.child("is"))};
    if (is_uncomputed(cell, type)) return Grid::error(kUncomputed);
    if (value.empty()) return {};
    if (type == "e" || (type == "s" && value.as_uint() >= strings_.size())) return Grid::error(value.get());
    if (type == "s") return {strings_[value.as_uint()]};
    if (type == "b") return {value.as_bool() ? "TRUE" : "FALSE"};
    if (type != "n") return {unescaped(value.get())};
    const unsigned style = cell.attribute("s").as_uint();
    return {text_of_number(value.as_double(), style < styles_.size() ? styles_[style] : Shown::number)};
  }

  [[nodiscard]] std::string text_of_number(double number, Shown shown) const {
    constexpr double kLastDay = 2'958'465;  // in the year 9999
    const bool is_a_day = number >= 0 && number <= kLastDay;
    if (shown == Shown::number || !is_a_day) return number_text(number);
    const auto time =
        std::chrono::round<std::chrono::seconds>(std::chrono::duration<double, std::chrono::days::period>(number));
    if (shown == Shown::time) return duration_text(time);
    const SpelledDate moment = moment_after(first_day_, time);
    return to_string(*moment.date) + (moment.time.empty() ? "" : ' ' + moment.time);
  }

  std::chrono::sys_days first_day_;
  bool awaits_computing_;
  std::vector<std::string> strings_;
  std::vector<Shown> styles_;
};

}  // namespace

std::vector<Grid> read_xlsx(const Archive& archive, std::size_t& used) {
  const pugi::xml_document book = archive.xml("xl/workbook.xml");
  const pugi::xml_document links = archive.xml("xl/_rels/workbook.xml.rels");
  const XlsxReader reader(archive, book.document_element());
  std::vector<Grid> grids;
  for (const pugi::xml_node sheet : book.document_element().child("sheets").children("sheet")) {
    const pugi::xml_node link = links.document_element().find_child_by_attribute("Id", sheet.attribute("id").value());
    const std::string target = link.attribute("Target").value();
    const pugi::xml_document cells = archive.xml(target.starts_with('/') ? target.substr(1) : "xl/" + target);
    Grid& grid = grids.emplace_back(sheet.attribute("name").value(), used);
    grid.is_hidden = sheet.attribute("state").as_string("visible") != std::string_view("visible");
    reader.read_cells(cells.document_element(), grid);
  }
  return grids;
}

}  // namespace pitlog
