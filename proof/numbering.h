// Gives each board a number of its own, with no gaps. A board of fewer seeds has a lower number.
//
// Take the waiter's pits and then the mover's. Boards are in the order of the seeds in all twelve, then of those in the
// first eleven, and so on. So those before a board are, for each n, the ways to put fewer seeds than it has into the
// first n pits.
#pragma once

#include <array>
#include <cstdint>

#include "board.h"

namespace proof {

/// [pits][seeds]: the ways to put fewer than `seeds` into `pits`.
inline constexpr auto kWaysBelow = [] {
  std::array<std::array<std::uint64_t, kMostSeeds + 2>, 2 * kPits + 1> ways{};
  for (int pits = 0; pits <= 2 * kPits; ++pits) {
    for (int seeds = 1; seeds <= kMostSeeds + 1; ++seeds) {
      // The last pit has a seed, or it has none.
      ways[pits][seeds] = pits == 0 ? 1 : ways[pits][seeds - 1] + ways[pits - 1][seeds];
    }
  }
  return ways;
}();

constexpr std::uint64_t boards_up_to(int seeds) { return kWaysBelow[2 * kPits][seeds + 1]; }

inline std::uint64_t number_of(const Board& board) {
  std::uint64_t number = 0;
  int pits = 0;
  int seeds = 0;
  for (const Row* row : {&board.waiter, &board.mover}) {
    for (const int in_pit : *row) {
      ++pits;
      seeds += in_pit;
      number += kWaysBelow[pits][seeds];
    }
  }
  return number;
}

}  // namespace proof
