#include "pitlog/store/filter_bounds.h"

#include <algorithm>

#include "pitlog/records/date.h"
#include "pitlog/store/names.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

ColumnBound exactly(GameColumn column, std::int64_t value) { return {column, value, value}; }
ColumnBound at_least(GameColumn column, std::int64_t least) { return {column, least, INT64_MAX}; }

Result result_for(OwnResult outcome, Side side) {
  if (outcome == OwnResult::drawn) return Result::draw;
  return win_for(outcome == OwnResult::won ? side : opponent(side));
}

void refuse_shape_of_no_board(const Connection& sql, const Filter& filter) {
  std::vector<std::string> names;
  for (const auto& [id, rules] : load_rule_sets(sql)) {
    if (filter.shape->fits(rules)) return;
    names.push_back(rules.name());
  }
  constexpr std::size_t kNamesListed = 4;
  if (names.empty()) return;
  if (names.size() > kNamesListed) names = {say("any rule set of {0}", sql.name())};
  throw Error(say("the rows of the shape are not those of {0}", list_in_words(names)));
}

}  // namespace

std::optional<ColumnBound> rating_bound(const Filter& filter) {
  if (!filter.min_rating && !filter.max_rating) return std::nullopt;
  const ColumnBound bound{GameColumn::rating, std::max(filter.min_rating.value_or(1), 1),
                          filter.max_rating.value_or(INT32_MAX)};
  if (bound.least > bound.most) throw Error(say("no rating is from {0} to {1}", bound.least, bound.most));
  return bound;
}

FilterBounds::FilterBounds(const Connection& sql, const Filter& filter) {
  add_players(sql, filter);
  add_dates(filter);
  if (filter.event) all.push_back(exactly(GameColumn::event, event_id(sql, *filter.event)));
  if (filter.min_plies) all.push_back(at_least(GameColumn::plies, *filter.min_plies));
  if (filter.max_plies) all.push_back({GameColumn::plies, 0, *filter.max_plies});
  if (const std::optional<ColumnBound> bound = rating_bound(filter)) all.push_back(*bound);
  if (filter.min_capture) all.push_back(at_least(GameColumn::capture, *filter.min_capture));
  if (filter.min_chain) all.push_back(at_least(GameColumn::chain, *filter.min_chain));
  if (filter.min_comeback) all.push_back(at_least(GameColumn::comeback, *filter.min_comeback));
  if (filter.shape) refuse_shape_of_no_board(sql, filter);
}

void FilterBounds::add_players(const Connection& sql, const Filter& filter) {
  if (filter.south) all.push_back(exactly(GameColumn::south, player_id(sql, *filter.south)));
  if (filter.north) all.push_back(exactly(GameColumn::north, player_id(sql, *filter.north)));
  const auto seat = [&](const std::string& name, GameColumn first, GameColumn second) {
    const std::int64_t id = player_id(sql, name);
    seatings[0].push_back(exactly(first, id));
    seatings[1].push_back(exactly(second, id));
  };
  const bool has_named_side = filter.player == filter.south || filter.player == filter.north;
  const bool is_settled = has_named_side && !filter.outcome && !filter.opponent;
  if (filter.player && !is_settled) seat(*filter.player, GameColumn::south, GameColumn::north);
  if (filter.outcome) {
    if (!filter.subject()) throw Error(say("an outcome is one player's; name that player"));
    if (!filter.player) seat(*filter.subject(), GameColumn::south, GameColumn::north);
    results = {result_for(*filter.outcome, Side::south), result_for(*filter.outcome, Side::north)};
  }
  if (!filter.opponent) return;
  const bool faces_named_side = !filter.player && filter.south.has_value() != filter.north.has_value();
  if (faces_named_side) {
    all.push_back(exactly(filter.south ? GameColumn::north : GameColumn::south, player_id(sql, *filter.opponent)));
  } else {
    seat(*filter.opponent, GameColumn::north, GameColumn::south);
  }
}

// Dates are yyyymmdd, with 0 for what is unknown. A game needs a year to pass, and `until` takes in all of its last
// month or year.
void FilterBounds::add_dates(const Filter& filter) {
  constexpr int kLastPart = 99;
  if (filter.since) all.push_back(at_least(GameColumn::date, to_number(*filter.since)));
  if (!filter.until) return;
  Date last = *filter.until;
  if (last.month == 0) last.month = kLastPart;
  if (last.day == 0) last.day = kLastPart;
  all.push_back({GameColumn::date, to_number({1, 0, 0}), to_number(last)});
}

bool has_enough(const Peaks& peaks, const Filter& filter) {
  return peaks.capture.size >= filter.min_capture.value_or(0) && peaks.chain.size >= filter.min_chain.value_or(0) &&
         peaks.comeback.size >= filter.min_comeback.value_or(0);
}

}  // namespace pitlog
