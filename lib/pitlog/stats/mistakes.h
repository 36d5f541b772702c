// What goes wrong in each player's graded games. docs/coaching.md states the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/stats/choice_table.h"
#include "pitlog/stats/game_groups.h"
#include "pitlog/stats/habits.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

struct GroupMistakes {
  std::string label;
  MistakeRates rates;
};

/// One player's at one game, such as Kalah, since each has its own kinds and its own unit of loss.
struct PlayerMistakes {
  std::string name;  ///< empty for all who have none
  Game game;
  MistakeRates rates;
  Trend trend;
  std::vector<GroupMistakes> groups;
  // These two are by kind.
  std::vector<ClusterMean> others = {};
  std::vector<bool> habits = {};
  std::vector<Mistake> worst = {};  ///< each position once
  std::vector<Mistake> recurring = {};
};

struct AlikePlayers {
  std::array<std::string, 2> names;
  AlikePair counts;
};

struct MistakeTable {
  GameGroups groups;
  /// By name, and then by game. If the filter is about one player, only that one's.
  std::vector<PlayerMistakes> players = {};
  std::vector<AlikePlayers> alike = {};
  std::uint64_t ungraded = 0;  ///< games with moves that pass the filter, and are left out
};

/// A player has at most `top` worst plies, and as many recurring ones.
MistakeTable mistake_table(const Connection& sql, const Filter& filter, GameGroups groups, std::size_t top);

}  // namespace pitlog
