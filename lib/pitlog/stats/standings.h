// A tournament's table: places by points, and then by tie-breaks. They are FIDE's, and docs/statistics.md states them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/stats/pairings.h"

namespace pitlog {

/// Its tallies are from the player's seat.
struct Standing {
  std::size_t place = 0;  ///< from 1. Players whom nothing parts share one
  std::string name;
  Tally tally;
  /// Against the others who have equally many points: the sum of its average scores, if that tells anything.
  std::optional<double> direct_encounter;
  double sonneborn_berger = 0;
  double buchholz = 0;  ///< it is shown, and breaks no tie
  std::int64_t seed_difference = 0;
  std::vector<Encounter> by_opponent;  ///< those with a finished game. An opponent is a row of the table, rising
};

struct StandingsTable {
  std::vector<Standing> rows;
  std::uint64_t unfinished = 0;           ///< games, which count for nothing. A double forfeit is not among them
  std::uint64_t of_earlier_versions = 0;  ///< games of bots that have changed since, which count for nothing either
};

inline double points_of(const Tally& tally) {
  return static_cast<double>(tally.south) + static_cast<double>(tally.draws) / 2;
}

StandingsTable rank_players(Pairings pairings);

}  // namespace pitlog
