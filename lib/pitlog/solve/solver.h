// Perfect play, for any game.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "pitlog/games/description.h"
#include "pitlog/rules/position.h"
#include "pitlog/solve/countdown.h"

namespace pitlog {

/// For one side, in the units that the game's `facts.values` names. `low` and `high` are proved.
struct Value {
  int low = 0;
  int high = 0;
  int estimate = 0;  ///< the value itself, if that is proved
  int depth = 0;     ///< the turns that an estimate looked ahead
  int plies = 0;     ///< to the end of a decided game, where values are outcomes

  [[nodiscard]] bool exact() const { return low == high; }
  [[nodiscard]] Value reversed() const { return {-high, -low, -estimate, depth, plies}; }
};

/// What seems best in a position that is not over, and its value for the mover. Nothing of it is proved.
struct Guess {
  int value = 0;
  Move move;
};

struct SolverLimits {
  std::uint64_t memory = std::uint64_t{2} << 30;
  int threads = 0;
  /// Build larger endgame tables, which pays over many positions.
  bool thorough = false;
  /// Many positions are to come, so tables may take a second or two more to build.
  bool for_many = false;
};

class Solver {
 public:
  using Seconds = std::chrono::duration<double>;

  /// Tables are loaded or built when they are first needed. That is not counted against any time limit.
  static std::unique_ptr<Solver> create(const RuleSet& rules, const SolverLimits& limits);
  virtual ~Solver() = default;

  /// Loads or builds now what `position` and those after it need.
  void prepare(const Position& position) { reaches(position, position.mover(), 0, Seconds::zero()); }
  /// The value for `side`, as far as it can be proved in `time`. `guess` only speeds it up.
  virtual Value solve(const Position& position, Side side, Seconds time, std::optional<int> guess = std::nullopt) = 0;
  /// Whether the value for `side` is at least `value`; nothing if time runs out.
  virtual std::optional<bool> reaches(const Position& position, Side side, int value, Seconds time) = 0;
  /// Spends `time` on an estimate alone. A solver that proves everything at once need not define it.
  virtual Guess estimate(const Position& position, Seconds time);
  /// The positions that a game has had, for estimates to allow for a return to one.
  virtual void set_history(std::span<const Position> /*earlier*/) {}
  /// Whether a proof is likely to take no more than some seconds.
  [[nodiscard]] virtual bool is_within_reach(const Position& /*position*/) const { return true; }
  /// Whether answering needs no long wait for a table.
  [[nodiscard]] virtual bool is_ready() const { return true; }

  /// The moves that keep `value`, the position's exact value for its mover, up to `most` of them. Where it counts
  /// plies, a winner hurries and a loser holds out. Those that time did not allow to be tried are left out.
  std::vector<Move> best_moves(const Position& position, const Value& value, Seconds time, std::size_t most = 1);
};

/// The value of a position of `rules` for a side, if an earlier run proved it and left it in the cache. Nothing is
/// searched or built.
RecallValue cached_values(const RuleSet& rules);

inline Position after_move(Position position, Move move) {
  position.play(move);
  return position;
}

/// Best play from `start`, as far as `time` allows. `value` is exact, and is for the mover.
std::vector<Move> best_line(Solver& solver, const Position& start, Value value, const Countdown& time,
                            std::size_t most_plies = SIZE_MAX);

struct Analysis {
  Position position;
  Value value;
  std::vector<std::pair<Move, Value>> moves;  ///< each for the side that plays it
  std::vector<Move> line;                     ///< a best line, as far as it is proved

  [[nodiscard]] bool exact() const;
};

/// With `value_only`, no moves and no line.
Analysis analyse(Solver& solver, const Position& position, Solver::Seconds time, bool value_only);

}  // namespace pitlog
