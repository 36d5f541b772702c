// A set of games at a glance, for each rule set: results, lengths, margins, and what happened on the board.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "pitlog/store/filter.h"
#include "pitlog/store/game_events.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/store/tally.h"

namespace pitlog {

struct Summary {
  RuleSet rules;
  Tally tally;
  std::uint64_t distinct = 0;
  std::uint64_t plies = 0;
  Histogram lengths;  ///< plies, of the games that have moves
  Histogram margins;  ///< South's lead, in the scored games that were played out
  /// A game with no Termination tag is under "played out", "unfinished" or "unexplained".
  std::map<std::string, std::uint64_t> terminations;
  Events events;
};

/// The rule sets with the most games come first.
std::vector<Summary> summarise(const Connection& sql, const Filter& filter);

}  // namespace pitlog
