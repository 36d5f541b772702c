// Finds puzzles in graded games.
#pragma once

#include <vector>

#include "pitlog/analysis/puzzles_view.h"
#include "pitlog/solve/solver.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

struct PuzzleOptions {
  std::size_t limit = 20;
  bool missed_only = false;
};

/// From plies with proved grades, each position once. `time` is for each proof.
std::vector<Puzzle> find_puzzles(const Connection& sql, const Filter& filter, const PuzzleOptions& options,
                                 const SolverLimits& limits, Solver::Seconds time);

}  // namespace pitlog
