// Each player's performance in each stored match, or in each group of games.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/stats/game_groups.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/stats/performance.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/match_runs.h"

namespace pitlog {

struct GroupPlayer {
  Performance performance;
  ClusterMean points;  ///< of the distinct finished games
  /// Of that, beside the player's group before, if the groups are versions.
  std::optional<Shift> shift;
};

struct MatchGroup {
  std::string label;            ///< with GameGroups
  std::optional<MatchRun> run;  ///< otherwise. None for the games that belong to no stored match
  Record first;                 ///< its first game
  IdRange ids;                  ///< of its first game and its last
  std::uint64_t games = 0;
  std::map<std::string, GroupPlayer> players = {};
  bool is_interrupted = false;
  /// Of all the run's games, whatever the filter. None if it has no test, or if corrections have given it a third
  /// player.
  std::optional<MatchScore> tested = {};
};

/// In the order of their first games; but months in their own, and openings with the filter's player's worst first.
/// With `groups`, only that player is counted.
std::vector<MatchGroup> match_table(const Connection& sql, const Filter& filter, std::optional<GameGroups> groups);

}  // namespace pitlog
