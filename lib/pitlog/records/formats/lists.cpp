#include "pitlog/records/formats/lists.h"

#include <algorithm>

#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/number_boards.h"
#include "pitlog/records/spelling.h"

namespace pitlog {
namespace {

bool is_quote(char c) { return c == '"' || c == '\''; }
bool opens(char c) { return c == '[' || c == '(' || c == '{'; }
bool closes(char c) { return c == ']' || c == ')' || c == '}'; }

Span part_of(const Span& whole, std::string_view part) {
  const auto at = static_cast<Offset>(whole.at + (part.data() - whole.text.data()));
  return {part, at, static_cast<Offset>(at + part.size())};
}

// The offset of the quote that closes the one at `open`, or the end of the text.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = open + 1;
  while (at < text.size() && text[at] != text[open]) at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

// The parts of `inside` between separators that are in no quotes or brackets. Nothing if those are not balanced.
template <class IsSeparator>
std::optional<std::vector<std::string_view>> split_outside_brackets(std::string_view inside, IsSeparator is_separator) {
  std::vector<std::string_view> parts;
  std::size_t from = 0;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < inside.size() && depth >= 0; ++at) {
    const char c = inside[at];
    if (is_quote(c)) at = closing_quote(inside, at);
    if (opens(c)) ++depth;
    if (closes(c)) --depth;
    if (depth != 0 || !is_separator(c)) continue;
    parts.push_back(trim(inside.substr(from, at - from)));
    from = at + 1;
  }
  if (depth != 0) return std::nullopt;
  parts.push_back(trim(inside.substr(from)));
  return parts;
}

}  // namespace

std::string_view bare_value(std::string_view item) {
  if (item.starts_with("np.") && item.ends_with(')')) item = item.substr(0, item.size() - 1).substr(item.find('(') + 1);
  if (item.size() >= 2 && is_quote(item[0]) && item.back() == item[0]) return item.substr(1, item.size() - 2);
  return item.ends_with('.') ? item.substr(0, item.size() - 1) : item;
}

std::optional<std::vector<Span>> list_items(const Span& list) {
  std::string_view text = trim(list.text);
  if (text.starts_with("c(")) text.remove_prefix(1);
  if (text.size() < 2 || !opens(text.front()) || !closes(text.back())) return std::nullopt;
  const bool is_object = text.front() == '{';
  const std::string_view inside = text.substr(1, text.size() - 2);
  auto parts = split_outside_brackets(inside, [](char c) { return c == ','; });
  if (!parts) return std::nullopt;
  if (parts->size() == 1 && !is_object) parts = split_outside_brackets(inside, is_space);
  std::vector<Span> items;
  for (const std::string_view part : *parts) {
    if (!part.empty()) items.push_back(part_of(list, part));
  }
  return items;
}

bool read_move_list(const Span& list, RawRecord& record) {
  const auto items = list_items(list);
  const auto is_move = [](const Span& item) { return parse_ply(bare_value(item.text)).has_value(); };
  if (!items || !std::ranges::all_of(*items, is_move)) return false;
  for (const Span& item : *items) record.add_ply(*parse_ply(bare_value(item.text)), item.at);
  return true;
}

bool read_board_list(const Span& list, RawRecord& record) {
  const auto items = list_items(list);
  const auto is_board = [](const Span& item) { return looks_like_board(bare_value(item.text)); };
  if (!items || std::ranges::none_of(*items, is_board)) return false;
  for (Span item : *items) {
    item.text = is_missing_value(item.text) ? "" : bare_value(item.text);
    record.add_board(record.boards.size() + 1, item);
  }
  return true;
}

bool looks_like_board(std::string_view text) {
  if (board_numbers(text)) return true;
  const std::vector<std::string_view> words = split_words(text);
  return words.size() >= 2 && contains(words[0], "/") && words[0].find_first_not_of("0123456789,/.SNsnXx") == npos &&
         (words.back().size() == 1 || words.back() == "pie");
}

}  // namespace pitlog
