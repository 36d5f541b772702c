// Kalah of six pits, a seed at a time, from docs/rules.md.
//
// The stores have no effect on play, so a board is only the seeds in play, seen from the side to move. Its value is the
// mover's share: how many of those seeds it gets with best play.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>

namespace proof {

constexpr int kPits = 6;
constexpr int kMostSeeds = 72;

enum class Capture { own, any, empty };

using Row = std::array<std::uint8_t, kPits>;  ///< in sowing order

inline int seeds_in(const Row& row) { return std::accumulate(row.begin(), row.end(), 0); }

struct Board {
  Row mover{};
  Row waiter{};

  [[nodiscard]] int seeds() const { return seeds_in(mover) + seeds_in(waiter); }
  /// Each side then gets its own row.
  [[nodiscard]] bool is_over() const { return seeds_in(mover) == 0 || seeds_in(waiter) == 0; }
  friend bool operator==(const Board&, const Board&) = default;
};

/// What a move leads to.
struct Step {
  Board board;
  int pit = 0;  ///< from 0
  int stored = 0;
  int seeds = 0;       ///< left in play
  bool again = false;  ///< the same side is the mover of `board`

  /// From the value of `board` to the share of the side that made the move.
  [[nodiscard]] int share(int value) const { return stored + (again ? value : seeds - value); }
};

/// `board` has `seeds` seeds, some of them in `pit`.
inline Step sow(const Board& board, int seeds, int pit, Capture capture) {
  // The places in the order of sowing: the mover's pits, its store, and the waiter's pits.
  constexpr int kStore = kPits;
  constexpr int kLastPlace = 2 * kPits;
  std::array<std::uint8_t, kLastPlace + 1> places{};
  for (int i = 0; i < kPits; ++i) {
    places[i] = board.mover[i];
    places[kStore + 1 + i] = board.waiter[i];
  }

  int last = pit;
  places[pit] = 0;
  for (int in_hand = board.mover[pit]; in_hand > 0; --in_hand) {
    last = last == kLastPlace ? 0 : last + 1;
    ++places[last];
  }

  const int facing = kLastPlace - last;
  const bool may_capture = last < kStore || (last > kStore && capture == Capture::any);
  if (may_capture && places[last] == 1 && (places[facing] > 0 || capture == Capture::empty)) {
    places[kStore] += places[last] + places[facing];
    places[last] = 0;
    places[facing] = 0;
  }

  Step step{{}, pit, places[kStore], seeds - places[kStore], last == kStore};
  Row& own = step.again ? step.board.mover : step.board.waiter;
  Row& other = step.again ? step.board.waiter : step.board.mover;
  for (int i = 0; i < kPits; ++i) {
    own[i] = places[i];
    other[i] = places[kStore + 1 + i];
  }
  return step;
}

}  // namespace proof
