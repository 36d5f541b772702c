// Who played whom, and how it went.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pitlog/store/filter.h"
#include "pitlog/store/pair_totals.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/store/tally.h"

namespace pitlog {

/// The games of one South against one North under one rule set. Players and rule sets are indexes.
struct Pairing {
  std::uint32_t rules;
  std::uint32_t south;
  std::uint32_t north;
  ResultCounts tally;
  ResultCounts no_shows = {};  ///< those of `tally` that were forfeited with no move
  std::int64_t lead = 0;       ///< South's, summed over the finished games that have a score

  /// The finished games but for those.
  [[nodiscard]] ResultCounts played() const {
    return {tally.south - no_shows.south, tally.draws - no_shows.draws, tally.north - no_shows.north};
  }
};

struct Pairings {
  static constexpr std::uint32_t kNobody = UINT32_MAX;  ///< a player with no name, or with one such as BYE

  std::vector<std::string> players;  ///< in the order of their names
  std::vector<RuleSet> rule_sets;
  std::vector<Pairing> all;  ///< by South, then by North and by the rules
  /// For each player, if they were asked for: tallies from the player's seat, by `month_of`.
  std::vector<std::map<int, Tally>> months = {};
};

/// One player's games against another, on both sides and from the player's seat.
struct Encounter {
  std::uint32_t opponent;
  ResultCounts tally;
  ResultCounts played;  ///< as Pairing::played
};

/// For each player, by opponent. Games against nobody and against oneself are left out.
std::vector<std::vector<Encounter>> encounters_of(const Pairings& pairings);

enum class Months { left_out, tallied };
Pairings load_pairings(const Connection& sql, const Filter& filter, Months months = Months::left_out);

/// A place or a rating comes from everyone's games. So this is `filter` without its player, unless it asks for one
/// pair.
Filter for_whole_table(const Connection& sql, const Filter& filter);

/// With the wins of `side` in `south`, and its losses in `north`.
template <class Results>
Results from_seat(Results results, Side side) {
  if (side == Side::north) std::swap(results.south, results.north);
  return results;
}

}  // namespace pitlog
