// Toguz Kumalak and Bestemshe have a net each, and no tables.
#include "pitlog/games/toguz/game.h"
#include "pitlog/solve/sowing_solver.h"

namespace pitlog {
namespace embedded {
std::string_view toguz_net();
std::string_view bestemshe_net();
}  // namespace embedded

std::unique_ptr<Solver> Toguz::make_solver(const RuleSet& rules, const SolverLimits& limits) {
  constexpr int kSeedsWithinReach = 24;
  const std::string_view file = Board::has_tuzdyks(rules) ? embedded::toguz_net() : embedded::bestemshe_net();
  return std::make_unique<SowingSolver<Board>>(sowing_net::for_board(rules, file), kSeedsWithinReach, limits);
}

}  // namespace pitlog
