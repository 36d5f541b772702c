#include "pitlog/solve/lines.h"

#include "pitlog/games/dispatch.h"

namespace pitlog {

std::vector<Move> known_line(Position position, const FindSolved& find) {
  std::vector<Move> line;
  while (!position.over() && line.size() < kPliesOfShortLine) {
    const std::optional<Solved> solved = find(position);
    if (!solved || solved->best == Move()) break;
    line.push_back(solved->best);
    position.play(solved->best);
  }
  return line;
}

void prove_line(Solver& solver, const Position& position, Side side, int value, const Countdown& time,
                const FindSolved& find, const KeepSolved& keep) {
  const std::vector<Move> known = known_line(position, find);
  Position now = position;
  for (const Move move : known) now.play(move);
  if (now.over() || known.size() == kPliesOfShortLine) return;

  const auto for_mover = [&] { return now.mover() == side ? value : -value; };
  // An outcome comes with the plies to the end, by which a winner hurries.
  const bool counts_plies = facts_of(now.rules()).values == Values::outcome;
  const Value exact =
      counts_plies ? solver.solve(now, now.mover(), time.left()) : Value{for_mover(), for_mover(), for_mover()};
  for (const Move move : best_line(solver, now, exact, time, kPliesOfShortLine - known.size())) {
    if (find(now).value_or(Solved()).best == Move()) keep(now, {for_mover(), move});
    now.play(move);
  }
}

std::vector<Move> estimated_line(Solver& solver, Position position, Solver::Seconds time) {
  std::vector<Move> line;
  while (!position.over() && line.size() < kPliesOfShortLine) {
    line.push_back(solver.estimate(position, time / kPliesOfShortLine).move);
    position.play(line.back());
  }
  return line;
}

}  // namespace pitlog
