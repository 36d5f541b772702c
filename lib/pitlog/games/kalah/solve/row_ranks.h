// Numbers the rows of equally many seeds without gaps, in the combinatorial number system.
//
// If t1, t2, ... are a row's running totals, the last left out, its rank is C(t1, 1) + C(t2 + 1, 2) + C(t3 + 2, 3) +
// ... For two seeds in three pits:
//
//   row      0,0,2   0,1,1   1,0,1   0,2,0   1,1,0   2,0,0
//   t1, t2   0, 0    0, 1    1, 1    0, 2    1, 2    2, 2
//   rank     0       1       2       3       4       5
//
// A sowing that stays within the row lowers some totals and raises none, so it leads to a lower rank.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pitlog/games/kalah/packed_board.h"

namespace pitlog {

/// The ways to put `seeds` into `pits`.
std::uint64_t ways_to_fill(int pits, int seeds);

/// A row is a word as Sowing describes it, with nothing in the store.
class RowRanks {
 public:
  static constexpr int kMostSeeds = 40;

  explicit RowRanks(int pits);

  /// How many rows hold `seeds`.
  [[nodiscard]] std::size_t count(int seeds) const { return counts_[seeds]; }

  [[nodiscard]] std::size_t rank(std::uint64_t row) const {
    const std::uint64_t totals = row * kOneInEachByte;
    std::size_t rank = 0;
#pragma GCC unroll 6
    for (std::size_t pit = 0; pit < terms_.size(); ++pit) rank += terms_[pit][totals >> 8 * pit & 0xFF];
    return rank;
  }

  /// The rows that hold `seeds`, by rank.
  [[nodiscard]] std::vector<std::uint64_t> rows(int seeds) const;

 private:
  int pits_;
  // [pit][running total]: that term of a rank; 0 from the board's last pit on.
  std::array<std::array<std::uint32_t, kMostSeeds + 1>, PackedKalah::kMaxPits - 1> terms_{};
  std::array<std::size_t, kMostSeeds + 1> counts_{};
};

}  // namespace pitlog
