// Grades the games of a database.
#pragma once

#include <optional>

#include "pitlog/analysis/grading_view.h"
#include "pitlog/solve/solver.h"
#include "pitlog/store/database.h"
#include "pitlog/store/filter.h"

namespace pitlog {

struct GradingOptions {
  SolverLimits limits;
  std::optional<Solver::Seconds> time;  ///< for each proof, in place of the usual time for a game
  std::optional<std::size_t> sample;
  std::uint64_t seed = 1;
  bool again = false;  ///< go through graded games too, even while others are not graded yet
};

/// Commits as it goes, so that running it again goes on where it stopped.
GradingCounts grade_games(Database& database, const Filter& filter, const GradingOptions& options);

}  // namespace pitlog
