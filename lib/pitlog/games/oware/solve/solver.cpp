// Oware has a net, and no tables.
#include "pitlog/games/oware/game.h"
#include "pitlog/solve/sowing_solver.h"

namespace pitlog {
namespace embedded {
std::string_view oware_net();
}  // namespace embedded

std::unique_ptr<Solver> Oware::make_solver(const RuleSet& rules, const SolverLimits& limits) {
  constexpr int kSeedsWithinReach = 14;
  const Net* net = sowing_net::for_board(rules, embedded::oware_net());
  return std::make_unique<SowingSolver<Board>>(net, kSeedsWithinReach, limits);
}

}  // namespace pitlog
