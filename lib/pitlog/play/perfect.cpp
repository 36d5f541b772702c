#include "pitlog/play/perfect.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <vector>

#include "pitlog/play/computer.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/solve/grades.h"
#include "pitlog/solve/solver.h"

namespace pitlog {
namespace {

// What a short search would play.
Move natural_move(const Record& game, const Position& position, Random& random) {
  constexpr int kManyPits = 8;
  const bool has_few_moves =
      facts_of(position.rules()).moves == MoveKind::sowing && position.rules().pits() < kManyPits;
  const auto searcher = make_computer(PlayerSpec::parse(has_few_moves ? "search:4" : "search:2"));
  return searcher->choose(game, position, random).move;
}

class PerfectPlayer final : public Player {
 public:
  PerfectPlayer(std::chrono::milliseconds move_time, bool patient) : time_(move_time), patient_(patient) {}

  Choice choose(const Record& game, const Position& position, Random& random) override {
    if (!solver_) solver_ = Solver::create(position.rules(), {});
    const Move natural = natural_move(game, position, random);
    if (!patient_ && !solver_->is_ready()) return {natural, "not proved"};
    solver_->prepare(position);
    const Countdown time(time_);
    const std::vector<Position> earlier = positions_of(game);
    solver_->set_history(earlier);
    std::vector<Move> best = proved_best_moves(position, time);
    // A repetition may end the game before the proved margin is in the store.
    if (facts_of(game.rules).values == Values::margin) {
      std::erase_if(best, [&](Move move) { return std::ranges::count(earlier, after_move(position, move)) > 0; });
    }
    if (best.empty()) return {solver_->estimate(position, time.left()).move, "not proved"};
    // Of equally good moves it prefers the natural one: in a drawn race, that keeps it racing.
    if (std::find(best.begin(), best.end(), natural) != best.end()) return {natural, {}};
    return {random.pick(best), {}};
  }

 private:
  // None if proof is out of reach. It leaves time for an estimate.
  std::vector<Move> proved_best_moves(const Position& position, const Countdown& time) {
    const Value value = solver_->solve(position, position.mover(), time.left() / 2);
    if (!value.exact()) return {};
    return solver_->best_moves(position, value, time.left() / 2, SIZE_MAX);
  }

  Solver::Seconds time_;
  bool patient_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace

std::unique_ptr<Player> make_perfect_player(std::chrono::milliseconds move_time, bool patient) {
  return std::make_unique<PerfectPlayer>(move_time, patient);
}

}  // namespace pitlog
