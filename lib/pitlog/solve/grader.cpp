#include "pitlog/solve/grader.h"

#include <algorithm>
#include <cassert>

#include "pitlog/solve/lines.h"
#include "pitlog/solve/race.h"

namespace pitlog {
namespace {

using Seconds = Solver::Seconds;

// The usual times for a whole game. Proofs get far more if they can be expected to reach its start.
constexpr Seconds kTimeToProveAll{30};
constexpr Seconds kTimeToProveEnd{1.5};
constexpr Seconds kTimeToEstimate{2};
constexpr Seconds kTimeForLine{0.25};

class Grader {
 public:
  Grader(Solver& solver, const Record& game, const GradingTime& time, const FindSolved& find, const KeepSolved& keep)
      : solver_(solver), game_(game), time_(time), find_(find), keep_(keep), positions_(positions_of(game)) {}

  Grades run() {
    if (game_.plies.empty()) return {game_, find_, {}};  // a result from a notebook is not worth a table
    solver_.prepare(positions_[0]);
    prove_backwards();
    Grades grades(game_, find_, {});
    estimate_backwards(grades);
    if (const auto ply = losing_ply(game_, grades)) add_lines(*ply, *grades.plies[*ply]);
    prove_better_lines(grades);
    return grades;
  }

 private:
  // Each position helps with the one before, and is easier. So it stops at the first that time does not allow.
  void prove_backwards() {
    const Seconds usual = solver_.is_within_reach(positions_[0]) ? kTimeToProveAll : kTimeToProveEnd;
    const Countdown whole(usual * time_.effort);
    for (std::size_t ply = positions_.size(); ply-- > 0;) {
      const Position& position = positions_[ply];
      if (position.over()) continue;
      std::optional<int> played_value;
      if (ply < game_.plies.size()) played_value = known_value(positions_[ply + 1], position.mover(), find_);
      // A known position is solved again only to find a better move than the one played.
      const auto known = find_(position);
      const bool lacks_better_move = known && known->best == Move() && played_value && known->value != *played_value;
      if (known && !lacks_better_move) continue;
      const Countdown time = time_.each_proof ? Countdown(*time_.each_proof) : whole;
      const std::optional<Solved> solved =
          played_value ? prove(position, game_.plies[ply].move, *played_value, time) : prove(position, time);
      if (!solved) return;
      keep_(position, *solved);
    }
  }

  // Nothing if time runs out.
  std::optional<Solved> prove(const Position& position, const Countdown& time) {
    const Value value = solver_.solve(position, position.mover(), time.left());
    return value.exact() ? std::optional(Solved{value.low, Move()}) : std::nullopt;
  }

  // The same, given the move that was played there and its value. That is a floor, and is often the best, which takes
  // only one proof.
  std::optional<Solved> prove(const Position& position, Move played, int played_value, const Countdown& time) {
    const std::optional<bool> has_better = solver_.reaches(position, position.mover(), played_value + 1, time.left());
    if (!has_better) return std::nullopt;
    if (!*has_better) return Solved{played_value, played};
    const Value value = solver_.solve(position, position.mover(), time.left());
    if (!value.exact()) return std::nullopt;
    return Solved{value.low, move_that_keeps(position, value, time)};
  }

  // In a race, it is the one of them that wastes least. No move if time runs out.
  Move move_that_keeps(const Position& position, const Value& value, const Countdown& time) {
    const bool is_race = moves_to_finish(position, position.mover()).has_value();
    const std::vector<Move> best = solver_.best_moves(position, value, time.left(), is_race ? SIZE_MAX : 1);
    if (best.empty()) return {};
    return *std::ranges::min_element(best, {}, [&](Move move) { return moves_wasted(position, move).value_or(0); });
  }

  // Later positions are better known, so a ply's own value is taken from what followed it. Only a move that was not
  // played can make its position worth more than that.
  void estimate_backwards(Grades& grades) {
    auto waiting = std::count(grades.plies.begin() + 1, grades.plies.end(), std::nullopt);
    if (waiting == 0) return;
    const Countdown whole(kTimeToEstimate * time_.effort);
    const auto share_of_time = [&] {
      const Seconds share = whole.left() / static_cast<double>(waiting + 1);
      return std::min(share, time_.each_proof.value_or(share));
    };
    const Position& last = positions_.back();
    int next_value = 0;  // of the position after the ply, for that position's mover
    if (const auto known = known_value(last, last.mover(), find_)) {
      next_value = *known;
    } else {
      next_value = solver_.estimate(last, share_of_time()).value;
    }
    for (std::size_t ply = game_.plies.size(); ply > 0; --ply) {
      std::optional<Grade>& grade = grades.plies[ply];
      if (!grade) {
        --waiting;
        const bool goes_again = positions_[ply].mover() == positions_[ply - 1].mover();
        grade = estimate(ply, goes_again ? next_value : -next_value, share_of_time());
      }
      next_value = grade->value_before();
    }
  }

  Grade estimate(std::size_t ply, int played_value, Seconds time) {
    const Position& position = positions_[ply - 1];
    const Move played = game_.plies[ply - 1].move;
    const std::optional<Solved> solved = find_(position);
    Guess best{played_value, played};
    if (solved && solved->best != Move()) {
      best.move = solved->best;
    } else if (position.legal_moves().size() > 1) {
      const Guess guess = solver_.estimate(position, time);
      if (guess.move != played && guess.value > played_value) best = guess;
    }
    if (solved) best.value = solved->value;
    const bool is_best = best.move == played || played_value >= best.value;
    if (is_best) return {.value = best.value, .loss = 0, .better = {}, .effort = time_.effort};
    return {.value = played_value, .loss = best.value - played_value, .better = best.move, .effort = time_.effort};
  }

  void add_lines(std::size_t ply, Grade& grade) {
    grade.line = line_from(positions_[ply], grade.is_proved());
    if (grade.better == Move()) return;
    grade.better_line = line_from(after_move(positions_[ply - 1], grade.better), grade.is_proved());
  }

  std::vector<Move> line_from(const Position& position, bool proved) {
    if (!proved) return estimated_line(solver_, position, kTimeForLine * time_.effort);
    const Countdown time(solver_.is_within_reach(position) ? kTimeToProveAll : kTimeForLine * time_.effort);
    const Value value = solver_.solve(position, position.mover(), time.left());
    return value.exact() ? best_line(solver_, position, value, time) : std::vector<Move>();
  }

  // What follows the better move of each proved mistake. The proofs have just been made, so most of it is at hand.
  void prove_better_lines(const Grades& grades) {
    const Countdown time(kTimeForLine * time_.effort);
    for (std::size_t ply = game_.plies.size(); ply > 0; --ply) {
      const Grade& grade = *grades.plies[ply];
      if (!grade.is_proved() || grade.better == Move()) continue;
      const Position& before = positions_[ply - 1];
      prove_line(solver_, after_move(before, grade.better), before.mover(), grade.value_before(), time, find_, keep_);
    }
  }

  Solver& solver_;
  const Record& game_;
  GradingTime time_;
  const FindSolved& find_;
  const KeepSolved& keep_;
  std::vector<Position> positions_;
};

}  // namespace

Grades grade_game(Solver& solver, const Record& game, const GradingTime& time, const FindSolved& find,
                  const KeepSolved& keep) {
  assert(time.effort > 0);
  return Grader(solver, game, time, find, keep).run();
}

}  // namespace pitlog
