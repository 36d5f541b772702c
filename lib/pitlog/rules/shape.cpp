#include "pitlog/rules/shape.h"

#include <string>

#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::string_view kCellLetters = ".SN";  // in the order of a game's `content`

bool is_wildcard(std::string_view text) { return text == "*" || text == "?"; }

[[noreturn]] void refuse_shape(const std::string& why) {
  throw RulesError(why + say("; a shape is a position with wildcards and ranges, such as *,*,*,*,*,13+/0,*,*,*,1-3,*"));
}

int count_in_shape(std::string_view text) {
  const std::optional<int> count = parse_count(text);
  if (!count) refuse_shape(say("a pit or a store is a number, a range or *"));
  return *count;
}

}  // namespace

Shape::Range Shape::Range::parse(std::string_view text) {
  if (is_wildcard(text)) return {};
  if (equals_lower(text, "x")) return {kMarkedPit, kMarkedPit};
  if (text.ends_with('+')) return {count_in_shape(text.substr(0, text.size() - 1)), INT_MAX};
  const std::string_view dash = text.find("..") != npos ? ".." : "-";
  const std::size_t at = text.find(dash);
  if (at == npos) return {count_in_shape(text), count_in_shape(text)};
  const Range range{count_in_shape(text.substr(0, at)), count_in_shape(text.substr(at + dash.size()))};
  if (range.least > range.most) refuse_shape(say("a range has its smaller number first"));
  return range;
}

std::vector<Shape::Range> Shape::parse_cells(std::string_view row) {
  std::vector<Range> cells;
  for (const char letter : row) {
    const auto content = static_cast<int>(kCellLetters.find(letter));
    cells.push_back(is_wildcard({&letter, 1}) ? Range{} : Range{content, content});
  }
  return cells;
}

std::vector<Shape::Range> Shape::parse_pits(std::string_view row) {
  std::vector<Range> pits;
  for (const std::string_view pit : split(row, ',')) pits.push_back(Range::parse(pit));
  return pits;
}

void Shape::take_rows(std::string_view word) {
  const std::vector<std::string_view> rows = split(word, '/');
  if (rows.size() != 2) refuse_shape(say("there are two rows, with a slash between them"));
  const bool has_balls = rows[0].size() > 1 && word.find_first_not_of(".SN*?/") == npos;
  kind_ = has_balls ? MoveKind::ball : MoveKind::sowing;
  for (const Side row : {Side::south, Side::north}) {
    const std::vector<Range> ranges = has_balls ? parse_cells(rows[index_of(row)]) : parse_pits(rows[index_of(row)]);
    if (row == Side::south) columns_ = static_cast<int>(ranges.size());
    if (static_cast<int>(ranges.size()) != columns_) refuse_shape(say("the two rows differ in length"));
    for (int column = 0; column < columns_; ++column) {
      if (ranges[column] != Range{}) demands_.push_back({row, column, ranges[column]});
    }
  }
}

void Shape::take_stores(std::string_view word) {
  const std::vector<std::string_view> stores = split(word, '-');
  if (kind_ == MoveKind::ball) refuse_shape(say("after a board of balls comes only s or n"));
  if (stores.size() != 2) refuse_shape(say("the stores are written as 20-*, 20+-* or 10..20-5"));
  south_store_ = Range::parse(stores[0]);
  north_store_ = Range::parse(stores[1]);
}

Shape Shape::parse(std::string_view text) {
  std::vector<std::string_view> words = split_words(text);
  Shape shape;
  shape.take_rows(words.empty() ? "" : words[0]);
  if (words.back() == "s") shape.mover_ = Side::south;
  if (words.back() == "n") shape.mover_ = Side::north;
  if (shape.mover_ || is_wildcard(words.back())) words.pop_back();
  if (words.size() > 2) refuse_shape(say("after the rows come the stores, and then s or n"));
  if (words.size() == 2) shape.take_stores(words[1]);
  return shape;
}

bool Shape::fits(const RuleSet& rules) const {
  const int columns = with_game(rules.game(), [&]<class G>(G) { return G::columns(rules); });
  return facts_of(rules).moves == kind_ && columns == columns_;
}

}  // namespace pitlog
