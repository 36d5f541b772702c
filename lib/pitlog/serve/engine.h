// All that the server asks of the solver. Each job takes every core, so they take turns.
#pragma once

#include <atomic>
#include <mutex>

#include "pitlog/analysis/web_puzzles.h"
#include "pitlog/play/player.h"
#include "pitlog/solve/current_solver.h"
#include "pitlog/store/database.h"

namespace pitlog::serve {

/// Any thread may call it. It throws Refused if too many wait already.
class Engine {
 public:
  /// What it finds is kept for the next call, which therefore gets further.
  Analysis analyse(const Position& position, Solver::Seconds time, bool value_only);
  /// For the side to move. `computer` is no person and no program.
  Choice choose(const PlayerSpec& computer, const Record& game, std::uint64_t seed);
  Choice hint(const Record& game);
  /// Writes them as the page reads them.
  void write_puzzles(const Connection& sql, const Filter& filter, const PuzzleOptions& options, JsonWriter& json);
  void grade(Database& database, std::int64_t id);

 private:
  std::unique_lock<std::mutex> take_turn();

  std::atomic<int> waiting_{0};
  std::mutex working_;  // guards solver_ too
  CurrentSolver solver_{{}};
};

}  // namespace pitlog::serve
