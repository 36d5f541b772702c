// The openings that a match is played from: choosing balanced ones, and reading a file of them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "pitlog/records/log.h"
#include "pitlog/solve/solver.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// Each is a game that has only begun. A log's come in its order, and a list's positions in an order that `seed` gives.
/// Throws Error if one is not valid, or if there is none.
std::vector<Record> read_openings(const std::string& path, const RuleSet& rules, std::uint64_t seed,
                                  const Report& report);

struct BookOptions {
  int plies = 0;
  int within = 0;  ///< the most that either side may lead by, with perfect play
  std::uint64_t limit = UINT64_MAX;
  std::uint64_t seed = 0;
};

struct BookOpening {
  Position position;
  std::vector<Move> line;  ///< one way there
  int value = 0;           ///< for the side to move; an estimate unless `is_value_proved`
  bool is_value_proved = false;
  bool is_balance_proved = false;
};

struct BookCounts {
  std::uint64_t positions = 0;  ///< that there were to choose from
  bool is_sample = false;       ///< those are not all that so many plies reach
  std::uint64_t tried = 0;
  std::uint64_t balanced = 0;
  std::uint64_t estimated = 0;  ///< of the balanced ones
};

/// Gives `take` the distinct balanced positions, in an order that the seed gives. Each that is tried gets `time`.
BookCounts choose_openings(const RuleSet& rules, const BookOptions& options, const SolverLimits& limits,
                           Solver::Seconds time, const std::function<void(const BookOpening&)>& take);

void write_opening(JsonWriter& json, const BookOpening& opening);
/// What was found, and what of it is not proved.
std::string summary_of(const BookCounts& counts);

/// A list of positions of `rules`, each with a move to make. Throws Error.
std::vector<Position> read_positions(const std::string& path, const RuleSet& rules);

}  // namespace pitlog
