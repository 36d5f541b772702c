#include "pitlog/store/filter_sql.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "pitlog/records/date.h"
#include "pitlog/records/raw_record.h"
#include "pitlog/store/filter_bounds.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/names.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// The expression for a field in the view `games`.
std::string column_of(Field field) {
  if (field == Field::position) return "start";
  if (field == Field::score) return "south_score || '-' || north_score";
  return ascii_lower(to_string(field));
}

class Conditions {
 public:
  Conditions(const Connection& sql, const Filter& filter) {
    if (filter.rules) add("rule_set_id = {}", rule_set_id(sql, *filter.rules));
    const FilterBounds bounds(sql, filter);
    add("{}", within(bounds.all));
    add("({} OR {})", seated(bounds, 0), seated(bounds, 1));
    if (filter.result) add("result = {}", static_cast<int>(*filter.result));
    constexpr std::size_t kMostTags = 500;  // SQLite's expressions may be 1,000 deep
    if (filter.tags.size() > kMostTags) throw Error(say("--tag may be given at most {0} times", kMostTags));
    for (const Tag& tag : filter.tags) add_tag(sql, tag);
    if (filter.source) add("source_id IN ({})", fmt::join(source_ids(sql, *filter.source), ","));
    if (filter.termination) add("termination = {} COLLATE NOCASE", bound(*filter.termination));
    for (auto [condition, value] : filter.conditions) {
      if (const std::size_t mark = condition.find('?'); mark != npos) condition.replace(mark, 1, bound(value));
      add("({})", condition);
    }
    if (filter.min_margin) add("{} >= {}", winning_margin(), *filter.min_margin);
    if (filter.max_margin) add("{} <= {}", winning_margin(), *filter.max_margin);
  }

  FilterSql made;

 private:
  template <class... Parts>
  void add(fmt::format_string<Parts...> pattern, Parts&&... parts) {
    made.text.append(" AND ").append(fmt::format(pattern, std::forward<Parts>(parts)...));
  }

  std::string bound(std::string value) {
    made.values.push_back(std::move(value));
    return fmt::format("?{}", FilterSql::kFirstParameter + made.values.size() - 1);
  }

  // The condition is on the table rule_set. The list is made once, and not for each game.
  static std::string has_rules(std::string_view condition) {
    return fmt::format("rule_set_id IN (SELECT id FROM rule_set WHERE {})", condition);
  }

  static std::string plies() { return fmt::format("length(moves) / iif({}, 2, 1)", has_rules("letters_a_ply = 2")); }

  // NULL wherever `final_margin` gives nothing.
  static std::string winning_margin() {
    return fmt::format("CASE WHEN played_out AND {} THEN abs(south_score - north_score) END", has_rules("scored"));
  }

  // Nothing for one that a row does not have.
  static std::optional<std::string> expression_of(GameColumn column) {
    if (column == GameColumn::south) return "south_id";
    if (column == GameColumn::north) return "north_id";
    if (column == GameColumn::event) return "event_id";
    if (column == GameColumn::date) return "date";
    if (column == GameColumn::plies) return plies();
    return std::nullopt;
  }

  static std::string within(const std::vector<ColumnBound>& bounds) {
    std::string terms = "1";
    for (const ColumnBound& bound : bounds) {
      const std::optional<std::string> expression = expression_of(bound.column);
      if (expression) terms += fmt::format(" AND {} BETWEEN {} AND {}", *expression, bound.least, bound.most);
    }
    return terms;
  }

  static std::string seated(const FilterBounds& bounds, std::size_t seating) {
    const std::string terms = within(bounds.seatings.at(seating));
    return bounds.results ? fmt::format("{} AND result = {}", terms, static_cast<int>(bounds.results->at(seating)))
                          : terms;
  }

  void add_tag(const Connection& sql, const Tag& tag) {
    if (tag.name == kLastingIdKey || tag.name == kLastingIdTag) {
      add("g.id = {}", LastingIds(sql).game_with(parse_lasting_id(tag.value).value_or(0)).value_or(0));
      return;
    }
    if (const auto field = field_named(tag.name)) {
      std::string value = normal_name(tag.value);
      if (*field == Field::date) value = to_string(parse_date(value).date.value_or(Date{}));
      if (*field == Field::rules) {
        add("rule_set_id = {}", find_rule_set(sql, RuleSet::parse(value)).value_or(0));
        return;
      }
      add("(SELECT {} FROM games WHERE id = g.id) = {}", column_of(*field), bound(value));
      return;
    }
    const std::string name = bound(tag.name);
    add("tags NOT NULL AND EXISTS (SELECT 1 FROM json_each(tags) WHERE key = {} COLLATE NOCASE AND value = {})", name,
        bound(tag.value));
  }
};

}  // namespace

FilterSql filter_as_sql(const Connection& sql, const Filter& filter) { return Conditions(sql, filter).made; }

}  // namespace pitlog
