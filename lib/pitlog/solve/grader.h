// Grades a game: by proofs from its end backwards for as long as time allows, and by estimates for the rest.
#pragma once

#include "pitlog/solve/grades.h"
#include "pitlog/solve/solver.h"

namespace pitlog {

struct GradingTime {
  /// Multiplies the usual times for the whole game.
  int effort = 1;
  /// If it is set, each proof may take this long, however many there are.
  std::optional<Solver::Seconds> each_proof;
};

/// Every ply gets a grade. What is proved goes to `keep` at once, and `find` must know it from then on.
Grades grade_game(Solver& solver, const Record& game, const GradingTime& time, const FindSolved& find,
                  const KeepSolved& keep);

}  // namespace pitlog
