// Grades single moves, and finds what follows them: by proof if time allows, and otherwise by estimate.
#pragma once

#include "pitlog/analysis/fresh_proofs.h"
#include "pitlog/solve/current_solver.h"

namespace pitlog {

struct BestPlay {
  std::vector<Move> moves;
  bool is_proved = true;
};

class Judge {
 public:
  /// `time` is for each proof. `stored` gives what is proved already, and may be empty.
  Judge(CurrentSolver& solver, Solver::Seconds time, FindSolved stored = {})
      : solver_(solver), time_(time), proofs_(std::move(stored)) {}

  Grade grade(const Position& position, Move move);
  /// A short line.
  BestPlay best_play(const Position& position);
  /// Whether `side` wins from `position` against best play; nothing if time runs out.
  std::optional<bool> wins(const Position& position, Side side);

 private:
  CurrentSolver& solver_;
  Solver::Seconds time_;
  FreshProofs proofs_;
};

}  // namespace pitlog
