// The toy game is not worth solving, and says so.
#include "pitlog/solve/solver.h"

#include "pitlog/games/toy/game.h"
#include "pitlog/support/error.h"

namespace pitlog {

std::unique_ptr<Solver> Toy::make_solver(const RuleSet& rules, const SolverLimits& /*limits*/) {
  throw Error("there is no solver for " + rules.name());
}

}  // namespace pitlog
