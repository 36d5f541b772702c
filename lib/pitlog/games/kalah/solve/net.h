// A small neural net that guesses the value of a node. It orders moves and steers estimates; no proof depends on it.
//
// Each pit picks one row of weights by its seeds and by whether the pit that faces it is empty. The seeds in play pick
// one more. The rows are summed into a wide layer, which feeds a narrow one, and both feed the output. Both layers set
// what is negative to 0. All of it is in integers, so every processor gives the same guess. train/ makes the weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "pitlog/games/kalah/solve/search_boards.h"

namespace pitlog {

/// Guesses are in this many parts of a seed.
constexpr int kSeedParts = 16;

/// A file of weights is the bytes of this struct, low byte first.
struct alignas(64) Net {
  static constexpr int kWide = 128;
  static constexpr int kNarrow = 16;

  static constexpr int kCounts = 32;  ///< a fuller pit counts as the fullest of these
  static constexpr int kRowsPerPit = 2 * kCounts;
  static constexpr int kFirstSeedsRow = 2 * PackedKalah::kMaxPits * kRowsPerPit;
  static constexpr int kRows = kFirstSeedsRow + 128;

  // A unit of either layer is in 2^-8, and a weight that multiplies one in 2^-10.
  static constexpr int kUnitBits = 8;
  static constexpr int kWeightBits = 10;

  /// The built-in net of the family of `rules`, or null.
  static const Net* of(const RuleSet& rules);

  /// Calls `visit` with the number of each row that `node` picks.
  template <class Visit>
  [[gnu::always_inline]] static void for_each_row(const PackedBoard::Node& node, int pits, int seeds, Visit visit) {
    assert(kFirstSeedsRow + seeds < kRows);
    const auto row_of = [](int pit, int count, int facing) {
      return pit * kRowsPerPit + std::min(count, kCounts - 1) + (facing == 0 ? kCounts : 0);
    };
    for (int index = 0; index < pits; ++index) {
      const auto own = static_cast<int>(node.own >> 8 * index & 0xFF);
      const auto other = static_cast<int>(node.other >> 8 * (pits - 1 - index) & 0xFF);
      visit(row_of(2 * index, own, other));
      visit(row_of(2 * index + 1, other, own));
    }
    visit(kFirstSeedsRow + seeds);
  }

  /// In kSeedParts, and never beyond the `seeds` that are in play.
  [[nodiscard]] int guess(const PackedBoard::Node& node, int seeds) const;

  std::array<std::array<std::int16_t, kWide>, kRows> rows;
  /// [i][j][k] is from wide unit 2i + k to narrow unit j, since the processor multiplies and adds in pairs.
  std::array<std::array<std::array<std::int16_t, 2>, kNarrow>, kWide / 2> wide_to_narrow;
  std::array<std::int16_t, kWide> wide_to_output;
  std::array<std::int32_t, kNarrow> narrow_bias;
  std::array<std::int16_t, kNarrow> narrow_to_output;
  std::int32_t pits;
  std::int32_t most_seeds;              ///< in play, in the positions that it has learned from
  std::array<std::int32_t, 6> padding;  ///< zeros
};

}  // namespace pitlog
