#include "pitlog/stats/performance.h"

#include <cmath>

#include "pitlog/records/ply_values.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/stats/pairings.h"

namespace pitlog {

void PlyFigure::add(std::optional<double> value) {
  if (!value) return;
  greatest = all.count == 0 ? *value : std::max(greatest, *value);
  all.add(*value);
}

std::optional<double> PlyFigure::mean() const {
  return all.count == 0 ? std::nullopt : std::optional(all.sum / static_cast<double>(all.count));
}

void EvalFit::add(double eval, double value) {
  ++plies_;
  evals_ += eval;
  values_ += value;
  errors_ += std::abs(eval - value);
  evals_squared_ += eval * eval;
  values_squared_ += value * value;
  products_ += eval * value;
}

std::optional<double> EvalFit::correlation() const {
  const auto plies = static_cast<double>(plies_);
  const double spreads = (plies * evals_squared_ - evals_ * evals_) * (plies * values_squared_ - values_ * values_);
  if (spreads <= 0) return std::nullopt;
  return (plies * products_ - evals_ * values_) / std::sqrt(spreads);
}

void Performance::add(const Record& game, const Grades& grades, Side side) {
  Tally one;
  one.add(game.result);
  tally += from_seat(one, side);
  if (const std::optional<Termination> fault = fault_in(game); fault && game.result == win_for(opponent(side))) {
    ++(fault == Termination::time ? losses_on_time : forfeits);
  }

  if (game.notes.empty() && game.tags.empty()) return;
  const auto times = numbers_by_ply(game, {"emt", "time", "times"});
  const auto depths = numbers_by_ply(game, {"depth", "depths"});
  const auto evals = numbers_by_ply(game, {"eval", "evals"});
  for (std::size_t ply = 1; ply <= game.plies.size(); ++ply) {
    if (game.plies[ply - 1].side != side) continue;
    seconds.add(times[ply]);
    depth.add(depths[ply]);
    eval.add(evals[ply]);
    const Grade* grade = grades.grade(ply);
    if (evals[ply] && grade != nullptr && grade->is_proved()) fit.add(*evals[ply], grade->value_before());
  }
}

}  // namespace pitlog
