// The fewest moves in which a side's balls reach their goal on an empty board.
//
// Every move can be taken back, so one breadth-first search from the goal gives the distance of every placing.
#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <vector>

#include "pitlog/games/sharam/game.h"

namespace pitlog {
namespace {

using Cells = SharamPosition::Cells;

// For South's balls.
class Distances {
 public:
  explicit Distances(const RuleSet& rules)
      : rules_(rules.with("goal", "home")),
        columns_(2 * rules.balls()),
        steps_(std::size_t{1} << 2 * columns_, kUnreached) {
    std::vector<Cells> queue = goals(rules);
    for (const Cells balls : queue) steps_[index_of(balls)] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Cells balls = queue[next];
      for (const Move move : moves_of(balls)) {
        const Cells moved = balls ^ SharamPosition::bit(move.from()) ^ SharamPosition::bit(move.to());
        if (steps_[index_of(moved)] != kUnreached) continue;
        steps_[index_of(moved)] = steps_[index_of(balls)] + 1;
        queue.push_back(moved);
      }
    }
  }

  [[nodiscard]] int of(Cells balls) const { return steps_[index_of(balls)]; }

 private:
  static constexpr std::uint8_t kUnreached = UINT8_MAX;

  // The two rows, with no gap between them.
  [[nodiscard]] std::size_t index_of(Cells balls) const {
    constexpr Cells kFirstRow = (Cells{1} << SharamPosition::kRowShift) - 1;
    return (balls & kFirstRow) | (balls >> SharamPosition::kRowShift) << columns_;
  }

  // With no other balls on the board, a home that is filled is filled with one's own.
  static std::vector<Cells> goals(const RuleSet& rules) {
    const SharamPosition start(rules);
    const Cells area = rules.goal() == Goal::half ? start.far_half(Side::south) : start.home(Side::north);
    std::vector<Cells> placings;
    for (Cells subset = area; subset != 0; subset = (subset - 1) & area) {
      if (std::popcount(subset) == rules.balls()) placings.push_back(subset);
    }
    return placings;
  }

  // Both sides' balls move alike. Where these have arrived as South's, and so have no moves, they are taken as North's.
  [[nodiscard]] MoveList moves_of(Cells balls) const {
    const SharamPosition as_south(rules_, balls, 0, Side::south);
    return as_south.over() ? SharamPosition(rules_, 0, balls, Side::north).legal_moves() : as_south.legal_moves();
  }

  RuleSet rules_;
  int columns_;
  std::vector<std::uint8_t> steps_;
};

// A search asks at every leaf, so each thread remembers the last answer and seldom takes the lock.
const Distances& distances_under(const RuleSet& rules) {
  thread_local std::optional<RuleSet> last_rules;
  thread_local const Distances* last = nullptr;
  if (last_rules == rules) return *last;
  static std::mutex guard;
  static std::map<std::string, Distances> made;
  const std::lock_guard lock(guard);
  last = &made.try_emplace(rules.name(), rules).first->second;
  last_rules = rules;
  return *last;
}

// North's balls, as they would stand if they were South's.
Cells turned_round(Cells balls, int columns) {
  Cells turned = 0;
  for (; balls != 0; balls &= balls - 1) {
    const int at = std::countr_zero(balls);
    turned |= SharamPosition::bit({columns - 1 - at % SharamPosition::kRowShift, 1 - at / SharamPosition::kRowShift});
  }
  return turned;
}

}  // namespace

std::optional<int> Sharam::moves_to_finish(const Board& board, Side side) {
  const Cells balls = board.balls(side);
  return distances_under(board.rules()).of(side == Side::south ? balls : turned_round(balls, board.columns()));
}

}  // namespace pitlog
