// How each player has done: by side, against each opponent, and month by month.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/stats/accuracy.h"
#include "pitlog/stats/pairings.h"

namespace pitlog {

/// Its tallies are from the player's seat: `south` counts the wins and `north` the losses, whichever side it had.
struct PlayerRecord {
  std::string name;
  Tally total;
  std::array<Tally, 2> by_side;
  std::uint32_t number = 0;  ///< its place among the table's names
  std::vector<Encounter> by_opponent;
  std::map<int, Tally> by_month;  ///< yyyymm; games with no month are left out

  std::map<Game, Accuracy> mean_loss;  ///< each game has its own unit
  std::map<int, std::map<Game, Accuracy>> mean_loss_by_month;
  /// Only after `add_monthly_ratings`.
  std::map<int, double> rating_by_month;
  std::uint64_t graded_plies = 0;  ///< those with a choice of moves and a proved grade
  std::uint64_t mistakes = 0;
  std::uint64_t decisive_mistakes = 0;
  [[nodiscard]] std::optional<double> accuracy() const {
    return graded_plies == 0 ? std::nullopt
                             : std::optional(1 - static_cast<double>(mistakes) / static_cast<double>(graded_plies));
  }
};

struct PlayerTable {
  std::vector<RuleSet> rule_sets;
  std::vector<std::string> names;     ///< in their order
  std::vector<PlayerRecord> players;  ///< those with the most games first
};

PlayerTable player_table(const Connection& sql, const Filter& filter);

}  // namespace pitlog
