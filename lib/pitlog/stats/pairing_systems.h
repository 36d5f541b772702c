// Who plays whom in one round, and on which side.
#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "pitlog/games/types.h"

namespace pitlog {

/// A player who is present, with the event so far.
struct Competitor {
  std::string name;
  int half_points = 0;
  int games = 0;  ///< byes and forfeits too
  bool had_bye = false;
  std::set<std::string> met = {};
  std::vector<Side> sides = {};  ///< of the games that were played, in their order
};

/// South and North. A bye comes last, with an empty North.
using RoundPairs = std::vector<std::array<std::string, 2>>;

/// Competitors with equal points rank in the order given. Throws Error if it would take a rematch or a second bye.
RoundPairs pair_swiss(std::vector<Competitor> competitors);

/// The order given does not matter. Throws Error if everyone has met everyone.
RoundPairs pair_round_robin(std::vector<Competitor> competitors);

}  // namespace pitlog
