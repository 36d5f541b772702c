// How often a player makes each kind of mistake, which kinds are habits, and whether the player improves.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pitlog/stats/accuracy.h"
#include "pitlog/support/digest.h"

namespace pitlog {

/// What one player did in one graded game.
struct GameMistakes {
  Digest line;   ///< equal games have equal ones
  int date = 0;  ///< yyyymmdd
  std::string group;
  MeanLoss::Sums loss = {};
  std::vector<Cluster> by_kind = {};    ///< the mistakes, out of the chances to make one
  std::vector<Cluster> at_random = {};  ///< those to be expected of random moves, out of the plies with any risk
};

/// The same over many games. Equal games are one cluster.
struct MistakeRates {
  MistakeRates(std::span<const GameMistakes> its_games, std::size_t kinds);

  std::uint64_t games;
  MeanLoss loss;
  std::vector<ClusterMean> by_kind;
  std::vector<Cluster> at_random;
};

/// Whether the player makes mistakes of this kind more often than the others do, and not just by being weaker: the kind
/// must stand out beside each other one in which the player is behind, or else be commoner than random moves would make
/// it. All that must be beyond chance, in so many `tests`. "Other" is no habit.
bool is_habit(std::size_t kind, const MistakeRates& player, std::span<const ClusterMean> others, std::uint64_t tests);

/// The mean loss in the earlier and in the later half of the games that have a date.
struct Trend {
  explicit Trend(std::vector<GameMistakes> games);

  MeanLoss earlier;
  MeanLoss later;

  [[nodiscard]] Shift shift() const { return shift_between(earlier, later); }
};

}  // namespace pitlog
