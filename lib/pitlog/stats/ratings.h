// Elo ratings by maximum likelihood over all games at once. docs/statistics.md states the model.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pitlog/stats/estimates.h"
#include "pitlog/stats/pairings.h"
#include "pitlog/support/error.h"

namespace pitlog {

struct Anchor {
  std::string name;
  double rating = 1500;
};

/// A player is rated only on so many games, and with an interval that reaches no further than this either way.
constexpr std::uint64_t kFewestRatedGames = 5;
constexpr double kWidestReach = 400;

/// Of one player at one game, such as Kalah.
struct Rating {
  std::string name;
  Game game{};
  std::uint64_t games = 0;  ///< played and finished, against other named players
  double points = 0;
  std::optional<double> elo{};
  /// Of its 95% interval, either way. Only if that was asked for.
  std::optional<double> reach{};
  /// Ratings of different groups cannot be compared. From 1, and 0 for a player with no rating.
  std::size_t group = 0;
  /// Why there is none: "only wins", "only losses", "one-sided" or "too few games".
  std::string flag{};
  /// That this player is stronger than the next in the list, if that one is of the same group and both have intervals.
  std::optional<double> stronger_than_next{};
  /// See `add_changes`.
  std::optional<double> change{};

  [[nodiscard]] std::optional<double> low() const { return reach ? std::optional(*elo - *reach) : std::nullopt; }
  [[nodiscard]] std::optional<double> high() const { return reach ? std::optional(*elo + *reach) : std::nullopt; }
};

struct Ratings {
  std::vector<Rating> players;  ///< by game and group, the strongest first, and those with no rating last
  std::vector<std::pair<RuleSet, Estimate>> first_move;
  std::size_t groups = 0;
};

/// Up to so many players, all the intervals together take a few seconds at most.
constexpr std::size_t kMostPlayersForAllIntervals = 4000;

/// Whose intervals are wanted. Past that many players, each takes about a fifth as long as all the ratings.
struct WantedIntervals {
  /// So many of the strongest. By default everyone, or nobody past that many players.
  std::optional<std::size_t> first = {};
  std::string player = {};
};

/// Each group averages 1500, but for the anchor's. Throws Error if the anchor has no rating.
Ratings rate(const Pairings& pairings, const std::optional<Anchor>& anchor, const WantedIntervals& wanted = {});

/// Sets how far each player has moved since `earlier`. Ratings are only relative, so that is against the others who
/// were in the player's group both times, and their changes add up to 0.
void add_changes(Ratings& ratings, const Ratings& earlier);

}  // namespace pitlog
