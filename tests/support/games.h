// Seeded random rule sets, positions and records.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/support/random.h"

namespace pitlog::testing {

/// Of either game, with any options.
RuleSet random_rules(Random& random);

/// Plays until the end or `most_plies`. The result and the score are set if the game ends.
Record random_game(Random& random, const Position& start, std::size_t most_plies);

/// South's final lead in Kalah, by trying everything. `known` has the positions tried so far, by their text.
int minimax(const Position& position, std::map<std::string, int>& known);

/// With a set-up now and then, and tags and notes full of awkward text.
std::vector<Record> awkward_records(Random& random, std::size_t count);

}  // namespace pitlog::testing
