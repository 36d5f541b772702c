// Who played whom, and how it went.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/store/tally.h"

namespace pitlog {

/// The games of one South against one North under one rule set. Players and rule sets are indexes.
struct Pairing {
  std::size_t rules;
  std::size_t south;
  std::size_t north;
  Tally tally;
  /// South's, summed over the finished games that have a score.
  std::int64_t lead = 0;
  Tally no_shows = {};  ///< those of `tally` that were forfeited with no move

  /// The finished games but for those.
  [[nodiscard]] Tally played() const;
};

struct Pairings {
  static constexpr std::size_t kNobody = SIZE_MAX;  ///< a player with no name, or with one such as BYE

  std::vector<std::string> players;  ///< in the order of their names
  std::vector<RuleSet> rule_sets;
  std::vector<Pairing> all;
  /// For each player, if they were asked for: tallies from the player's seat, by `month_of`.
  std::vector<std::map<int, Tally>> months = {};
};

enum class Months { left_out, tallied };
Pairings load_pairings(const Connection& sql, const Filter& filter, Months months = Months::left_out);

/// A place or a rating comes from everyone's games. So this is `filter` without its player, unless it asks for one
/// pair.
Filter for_whole_table(const Connection& sql, const Filter& filter);

/// yyyymm from yyyymmdd, or 0 if the year or the month is not known.
constexpr int month_of(std::int64_t date) {
  const auto month = static_cast<int>(date / 100);
  return month >= 100 && month % 100 != 0 ? month : 0;
}

/// With the wins of `side` in `south`, and its losses in `north`.
Tally from_seat(Tally tally, Side side);

}  // namespace pitlog
