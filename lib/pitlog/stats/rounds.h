// An event's games, round by round.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

/// The tag in which a round's games say how they were paired.
constexpr std::string_view kSystemTag = "System";

struct RoundGame {
  std::int64_t id;
  int round;                           ///< the number that its round begins with, as 3 in "3.1"; or 0
  std::array<std::string, 2> players;  ///< by Side. The other of a bye is empty
  Result result;
  bool is_no_show;
  RuleSet rules;
  std::string system;

  [[nodiscard]] bool is_bye() const { return players[0].empty() != players[1].empty(); }
  /// Nothing if it has no result yet. A double forfeit gives 0.
  [[nodiscard]] std::optional<double> points_of(Side side) const;
};

/// By id. Throws Error if they are too many for a tournament.
std::vector<RoundGame> load_rounds(const Connection& sql, const Filter& filter);

}  // namespace pitlog
