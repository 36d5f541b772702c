#include "pitlog/records/formats/csv_cells.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "pitlog/records/formats/lines.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/lanes.h"

namespace pitlog {
namespace {

constexpr std::size_t kMaxCells = 16'384;  // as many columns as Excel has

constexpr std::size_t kMostPlainDigits = 11;  // a spreadsheet shows a longer number with an exponent
constexpr std::size_t kLongestCharacter = 4;

// Apostrophes in front are passed over, so that a guarded cell and a cell that looks guarded stay apart.
// A lone apostrophe stands for an empty value, where an empty cell is no value.
bool needs_guard(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  if (text.empty() || contains("=+-@\t\r\n", text.substr(0, 1)) || trim_unicode(text).size() != text.size()) {
    return true;
  }
  if (equals_lower(text, "true") || equals_lower(text, "false")) return true;
  if (std::none_of(text.begin(), text.end(), is_digit)) return false;
  if (text.find_first_not_of("0123456789") == npos) {
    const bool has_leading_zero = text[0] == '0' && text.size() > 1;
    return has_leading_zero || text.size() > kMostPlainDigits;
  }
  return text.find_first_not_of("0123456789.,:/-+%$()eE ") == npos || looks_like_spreadsheet_date(text);
}

std::size_t skip_padding(std::string_view text, std::size_t at, char separator) {
  while (at < text.size() && text[at] != '\n' && text[at] != separator) {
    const std::size_t length = blank_length(text, at);
    if (length == 0) break;
    at += length;
  }
  return at;
}

// Whether the reader would take the beginning or the end of the text for padding, were it not in quotes.
bool looks_padded(std::string_view text) {
  return skip_blanks(text, 0) != 0 || trim_unicode(text).size() != text.size();
}

// Passes over whole windows that have no closing quote, since a cell of JSON has a doubled quote every few bytes. It
// returns an offset in the cell that is not between the two quotes of a pair. `at` is such an offset too.
std::size_t skip_doubled_quotes(std::string_view text, std::size_t at) {
  constexpr std::size_t kWindow = 64;
  std::uint64_t carried = 0;  // all ones if the window begins between the two
  for (; at + kWindow < text.size(); at += kWindow) {
    std::uint64_t quotes = 0;
    for (std::size_t i = 0; i < kWindow; i += 16) quotes |= Lanes<16>::load(&text[at + i]).is('"').bits() << i;
    // Bit i becomes whether an odd number of quotes stand up to byte i. The next byte must then be a quote.
    std::uint64_t is_odd = quotes;
    for (std::size_t shift = 1; shift < kWindow; shift *= 2) is_odd ^= is_odd << shift;
    is_odd ^= carried;
    if (((is_odd << 1 | (carried & 1)) & ~quotes) != 0) break;
    carried = 0 - (is_odd >> (kWindow - 1));
  }
  return at - (carried & 1);
}

// Returns the offset of the separator or line end after the cell, or npos if the quote does not close there.
std::size_t take_quoted(std::string_view text, std::size_t open, char separator, CsvRow& row) {
  const std::string_view near = text.substr(0, open + limits::kQuotedBytes);
  std::size_t close = near.find('"', skip_doubled_quotes(near, open + 1));
  while (close != npos && close + 1 < text.size() && text[close + 1] == '"') close = near.find('"', close + 2);
  if (close == npos) {
    row.may_go_on = near.size() == text.size();
    return npos;
  }
  const std::size_t after = skip_padding(text, close + 1, separator);
  if (after < text.size() && text[after] != separator && text[after] != '\n') {
    row.may_go_on = after + kLongestCharacter > text.size();  // it may be the first bytes of a blank
    return npos;
  }
  row.cells.push_back(
      {text.substr(open + 1, close - open - 1), static_cast<Offset>(open), static_cast<Offset>(close + 1)});
  return after;
}

}  // namespace

bool CsvRow::is_filler() const {
  if (bad_quote != kNowhere) return false;
  if (cells.size() == 1 && (cells[0].text.starts_with('#') || cells[0].text.starts_with("```"))) return true;
  return std::all_of(cells.begin(), cells.end(), [](const Span& cell) {
    return cell.text.empty() || (!is_digit(cell.text[0]) && cell.text.find_first_not_of("-=_ ") == npos);
  });
}

void split_row(std::string_view text, std::size_t at, char separator, CsvRow& row) {
  row.begin = static_cast<Offset>(at);
  row.cells.clear();
  row.bad_quote = kNowhere;
  row.may_go_on = false;
  std::size_t end = line_end(text, at);
  for (; at <= end && row.cells.size() < kMaxCells; ++at) {
    at = skip_padding(text, at, separator);
    if (at < end && text[at] == '"') {
      const std::size_t after = take_quoted(text, at, separator, row);
      if (after == npos) {
        row.bad_quote = static_cast<Offset>(at);
        break;
      }
      at = after;
      if (at > end) end = line_end(text, at);
    } else {
      const std::size_t stop = std::min(text.substr(0, end).find(separator, at), end);
      const std::string_view cell = trim_unicode(text.substr(at, stop - at));
      row.cells.push_back({cell, static_cast<Offset>(at), static_cast<Offset>(at + cell.size())});
      at = stop;
    }
  }
  row.may_go_on = row.may_go_on || end == text.size();
  row.end = static_cast<Offset>(std::min(end + 1, text.size()));
}

std::string_view cell_text(std::string_view text, const Span& cell, std::string& storage) {
  std::string_view value = cell.text;
  if (value.empty()) return value;
  if (text[cell.at] == '"' && contains(value, "\"")) {
    storage.clear();
    for (std::size_t at = 0; at < value.size();) {
      const std::size_t quote = std::min(value.find('"', at), value.size() - 1);
      storage += value.substr(at, quote + 1 - at);
      at = quote + 2;  // past its double
    }
    value = storage;
  }
  if (value[0] == '\'' && needs_guard(value)) value.remove_prefix(1);
  return value;
}

void append_cell(std::string& out, std::string_view text) {
  if (text.find_first_of("\",;\t\r\n") == npos && !looks_padded(text)) {
    out += text;
    return;
  }
  out += '"';
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

void append_guarded_cell(std::string& out, std::string_view text) {
  if (needs_guard(text)) {
    append_cell(out, '\'' + std::string(text));
  } else {
    append_cell(out, text);
  }
}

void append_text_cell(std::string& out, std::string_view text, bool guarded) {
  if (is_missing_value(text) || is_spreadsheet_error(text)) {
    out.append("\"").append(text).append("\"");  // as R does, so that it is read as text
  } else if (guarded || text.starts_with('\'')) {
    append_guarded_cell(out, text);
  } else {
    append_cell(out, text);
  }
}

}  // namespace pitlog
