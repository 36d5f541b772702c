#include "pitlog/serve/engine.h"

#include <cassert>

#include "pitlog/analysis/grading.h"
#include "pitlog/play/perfect.h"
#include "pitlog/serve/limits.h"
#include "pitlog/serve/routes.h"
#include "pitlog/store/solved.h"
#include "pitlog/support/messages.h"

namespace pitlog::serve {
namespace {

Choice choice_of(Player& player, const Record& game, std::uint64_t seed) {
  Random random(seed, game.plies.size());
  return player.choose(game, game.position_after(game.plies.size()), random);
}

}  // namespace

std::unique_lock<std::mutex> Engine::take_turn() {
  const int ahead = waiting_.fetch_add(1);
  std::unique_lock turn(working_, std::defer_lock);
  if (ahead < kMostWaitingForSolver) turn.lock();
  --waiting_;
  if (turn) return turn;
  throw Refused(Status::busy, say("the solver has {0} requests waiting; try again in a moment", kMostWaitingForSolver));
}

Analysis Engine::analyse(const Position& position, Solver::Seconds time, bool value_only) {
  const auto turn = take_turn();
  return pitlog::analyse(solver_.of(position.rules()), position, time, value_only);
}

Choice Engine::choose(const PlayerSpec& computer, const Record& game, std::uint64_t seed) {
  assert(computer.kind != PlayerSpec::Kind::person && !computer.is_program());
  const bool needs_solver = computer.kind == PlayerSpec::Kind::perfect;
  const auto turn = needs_solver ? take_turn() : std::unique_lock<std::mutex>();
  return choice_of(*make_player(computer, {kTimeForMove}), game, seed);
}

Choice Engine::hint(const Record& game) {
  const auto turn = take_turn();
  return choice_of(*make_perfect_player(kTimeForMove, /*patient=*/false), game, /*seed=*/0);
}

void Engine::write_puzzles(const Connection& sql, const Filter& filter, const PuzzleOptions& options,
                           JsonWriter& json) {
  constexpr Solver::Seconds kTimeForProof{0.25};
  const auto turn = take_turn();
  SolvedPositions stored(sql);
  Judge judge(solver_, kTimeForProof, stored.finder());
  write_web_puzzles(json, find_puzzles(sql, filter, options, judge), judge);
}

void Engine::grade(Database& database, std::int64_t id) {
  const auto turn = take_turn();
  // Every browser that watched a game asks when it ends. Grading it again would improve it, at twice the cost.
  if (!stored_game(database.sql(), id).grades().is_complete()) grade_games(database, only_games({&id, 1}), {});
}

}  // namespace pitlog::serve
