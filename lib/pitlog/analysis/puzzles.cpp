#include "pitlog/analysis/puzzles.h"

#include <array>
#include <set>

#include "pitlog/play/computer.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/solve/current_solver.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// Whether it is proved that the ply's player had a won position, and there was a choice.
bool may_be_puzzle(const Position& position, const Grade* grade, bool missed_only) {
  if (grade == nullptr || !grade->is_proved() || grade->value_before() <= 0) return false;
  if (missed_only && !grade->is_decisive()) return false;
  return position.legal_moves().size() > 1;
}

std::optional<Move> only_winning_move(Solver& solver, const Position& position, Solver::Seconds time) {
  std::optional<Move> winner;
  for (const Move move : position.legal_moves()) {
    const auto wins = solver.reaches(after_move(position, move), position.mover(), 1, time);
    if (!wins.has_value()) return std::nullopt;  // out of time
    if (!*wins) continue;
    if (winner) return std::nullopt;
    winner = move;
  }
  return winner;
}

// 1, and 1 more for each of the computer's lower levels that misses the solution.
int difficulty_of(const Position& position, Move solution) {
  constexpr std::array<std::string_view, kHardestPuzzle - 1> kLevels{"greedy", "search:1", "search:2", "search:3"};
  Record no_history;
  no_history.rules = position.rules();
  Random random(1);
  int difficulty = 1;
  for (const std::string_view level : kLevels) {
    const auto player = make_computer(PlayerSpec::parse(std::string(level)));
    if (player->choose(no_history, position, random).move != solution) ++difficulty;
  }
  return difficulty;
}

}  // namespace

std::vector<Puzzle> find_puzzles(const Connection& sql, const Filter& filter, const PuzzleOptions& options,
                                 const SolverLimits& limits, Solver::Seconds time) {
  GradedGames stored(sql);
  if (stored.solved().empty()) throw Error(say("no game is graded yet; run `pitlog analyze games` first"));
  CurrentSolver solver(limits);
  std::vector<Puzzle> puzzles;
  std::set<std::string> seen;
  const Subject subject(sql, filter);
  for_each_record(sql, only_graded(sql, filter), [&](const Record& game, std::int64_t id) {
    const Grades grades = stored.grades_of(id, game);
    const std::vector<Position> positions = positions_of(game);
    const std::size_t first_chosen = match_tags::imposed_plies(game.tags) + 1;
    for (std::size_t ply = first_chosen; ply < positions.size() && puzzles.size() < options.limit; ++ply) {
      const Position& position = positions[ply - 1];
      const Grade* grade = grades.grade(ply);
      if (!subject.sides_in(game).at(index_of(position.mover()))) continue;
      if (!may_be_puzzle(position, grade, options.missed_only)) continue;
      const bool is_new = seen.insert(game.rules.name() + position.text()).second;
      const auto move = is_new ? only_winning_move(solver.of(game.rules), position, time) : std::nullopt;
      if (!move) continue;
      const Move played = game.plies[ply - 1].move;
      puzzles.push_back(
          {id, game, ply, position, *move, played, grade->value_before(), difficulty_of(position, *move)});
    }
    return puzzles.size() < options.limit;
  });
  return puzzles;
}

}  // namespace pitlog
