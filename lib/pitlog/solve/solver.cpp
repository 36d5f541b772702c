#include "pitlog/solve/solver.h"

#include <algorithm>
#include <cassert>

#include "pitlog/rules/dispatch.h"

namespace pitlog {
namespace {

// Each move gets its share of the time. In a second round, those that need it get what the others left, as long as
// that is a tenth of the whole.
void solve_moves(Solver& solver, const Countdown& time, Analysis& analysis) {
  constexpr Value kUnsolved{.low = 0, .high = 1};  // any value that is not exact
  const Position& position = analysis.position;
  const bool counts_plies = facts_of(position.rules()).values == Values::outcome;
  auto& moves = analysis.moves;
  for (const Move move : position.legal_moves()) moves.emplace_back(move, kUnsolved);
  for (const bool second_round : {false, true}) {
    auto unsolved = std::count_if(moves.begin(), moves.end(), [](const auto& move) { return !move.second.exact(); });
    for (auto& [move, value] : moves) {
      if (value.exact() || (second_round && time.left() < time.total() / 10)) continue;
      value = solver.solve(after_move(position, move), position.mover(), time.left() / static_cast<double>(unsolved));
      --unsolved;
      // No move is worth more than its position.
      value.high = std::min(value.high, analysis.value.high);
      value.estimate = std::min(value.estimate, value.high);
      if (counts_plies && value.low != 0) ++value.plies;
    }
  }
}

// A position is worth as much as its best move, so what was proved of the moves may tighten its bounds.
Value value_from_moves(const Analysis& analysis) {
  Value best = analysis.moves[0].second;
  best.plies = 0;
  for (const auto& [move, value] : analysis.moves) {
    best.low = std::max(best.low, value.low);
    best.high = std::max(best.high, value.high);
    best.estimate = std::max(best.estimate, value.estimate);
    best.depth = std::max(best.depth, value.depth);
  }
  best.low = std::max(best.low, analysis.value.low);
  best.estimate = std::max(best.estimate, best.low);
  return best;
}

}  // namespace

std::unique_ptr<Solver> Solver::create(const RuleSet& rules, const SolverLimits& limits) {
  return with_game(rules.game(), [&]<class G>(G) { return G::make_solver(rules, limits); });
}

RecallValue cached_values(const RuleSet& rules) {
  return with_game(rules.game(), [&]<class G>(G) { return G::cached_values(rules); });
}

Guess Solver::estimate(const Position& position, Seconds time) {
  const Value value = solve(position, position.mover(), time);
  assert(value.exact());
  return {value.low, best_moves(position, value, time).at(0)};
}

std::vector<Move> Solver::best_moves(const Position& position, const Value& value, Seconds time, std::size_t most) {
  const MoveList moves = position.legal_moves();
  std::vector<Move> best;
  // What was proved already is found at once, so a first round with no time often spares refuting the other moves.
  for (const Seconds allowed : {time * 0, time / static_cast<double>(moves.size() + 1)}) {
    for (std::size_t i = 0; i < moves.size() && best.size() < most; ++i) {
      const Position next = after_move(position, moves[i]);
      if (std::count(best.begin(), best.end(), moves[i]) != 0) continue;
      const bool keeps_value = reaches(next, position.mover(), value.low, allowed).value_or(false);
      if (!keeps_value) continue;
      if (value.plies == 0 || solve(next, position.mover(), allowed).plies + 1 == value.plies) best.push_back(moves[i]);
    }
  }
  std::sort(best.begin(), best.end());
  return best;
}

std::vector<Move> best_line(Solver& solver, const Position& start, Value value, const Countdown& time,
                            std::size_t most_plies) {
  // A drawn race has no end to lead to. Elsewhere, moves that keep the value may go round.
  const std::size_t longest = facts_of(start.rules()).values == Values::outcome && value.low == 0 ? 1 : most_plies;
  std::vector<Move> line;
  std::vector<Position> passed;
  Position now = start;
  while (!now.over() && line.size() < longest && std::ranges::count(passed, now) == 0) {
    passed.push_back(now);
    const Value for_mover = now.mover() == start.mover() ? value : value.reversed();
    const std::vector<Move> best = solver.best_moves(now, for_mover, time.left());
    if (best.empty()) break;
    line.push_back(best[0]);
    now.play(best[0]);
    value.plies = std::max(value.plies - 1, 0);
  }
  return line;
}

bool Analysis::exact() const {
  return value.exact() && std::all_of(moves.begin(), moves.end(), [](const auto& move) { return move.second.exact(); });
}

Analysis analyse(Solver& solver, const Position& position, Solver::Seconds time, bool value_only) {
  const Side mover = position.mover();
  solver.prepare(position);  // so that the tables are at hand before the clock starts
  const Countdown countdown(time);
  Analysis analysis{position, solver.solve(position, mover, value_only ? time : time / 2), {}, {}};
  if (value_only || position.over()) return analysis;
  solve_moves(solver, countdown, analysis);
  if (!analysis.value.exact()) analysis.value = value_from_moves(analysis);
  if (analysis.value.exact()) analysis.line = best_line(solver, position, analysis.value, countdown);
  return analysis;
}

}  // namespace pitlog
