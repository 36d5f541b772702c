#include "pitlog/analysis/judge.h"

#include "pitlog/solve/grader.h"
#include "pitlog/solve/lines.h"

namespace pitlog {

Grade Judge::grade(const Position& position, Move move) {
  Record game;
  game.rules = position.rules();
  game.set_up = position;
  game.plies = {{move, position.mover()}};
  return *grade_game(solver_.of(game.rules), game, {.each_proof = time_}, proofs_.find, proofs_.keep).grade(1);
}

BestPlay Judge::best_play(const Position& position) {
  if (position.over()) return {};
  Solver& solver = solver_.of(position.rules());
  solver.prepare(position);
  std::optional<int> value = known_value(position, position.mover(), proofs_.find);
  if (!value) {
    const Value found = solver.solve(position, position.mover(), time_);
    if (found.exact()) value = found.low;
  }
  if (value) prove_line(solver, position, position.mover(), *value, Countdown(time_), proofs_.find, proofs_.keep);
  std::vector<Move> proved = known_line(position, proofs_.find);
  if (!proved.empty()) return {std::move(proved)};
  return {estimated_line(solver, position, std::min(time_, Solver::Seconds(1))), /*is_proved=*/false};
}

std::optional<bool> Judge::wins(const Position& position, Side side) {
  if (const std::optional<int> value = known_value(position, side, proofs_.find)) return *value > 0;
  return solver_.of(position.rules()).reaches(position, side, 1, time_);
}

}  // namespace pitlog
