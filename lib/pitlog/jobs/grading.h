// Grades the games of a database, and finds puzzles in them.
#pragma once

#include <optional>
#include <vector>

#include "pitlog/solve/solver.h"
#include "pitlog/store/database.h"
#include "pitlog/store/filter.h"

namespace pitlog {

struct GradingOptions {
  SolverLimits limits;
  Solver::Seconds time{60};
  std::optional<std::size_t> sample;
  std::uint64_t seed = 1;
  bool again = false;  ///< go through graded games too, for the positions that time did not allow
};

struct GradingCounts {
  std::uint64_t games = 0;
  std::uint64_t graded = 0;      ///< in this run
  std::uint64_t incomplete = 0;  ///< of those, the ones whose first plies were out of reach
  std::uint64_t plies = 0;
  std::uint64_t mistakes = 0;
  std::uint64_t decisive = 0;
};

/// Commits as it goes, so that running it again goes on where it stopped.
GradingCounts grade_games(Database& database, const Filter& filter, const GradingOptions& options);

/// A position with several moves, of which just one wins.
struct Puzzle {
  std::int64_t game;
  std::size_t ply;  ///< the ply that is to be found
  Position position;
  Move solution;
  Move played;
  int value;
};

/// From graded games, each position once.
std::vector<Puzzle> find_puzzles(const Connection& sql, const Filter& filter, const GradingOptions& options,
                                 std::size_t limit, bool missed_only);

}  // namespace pitlog
