// What Kalah shows its net. Each pit picks a row by its seeds and by whether the pit that faces it is empty. The seeds
// in play pick one more.
#pragma once

#include <algorithm>

#include "pitlog/games/kalah/solve/search_boards.h"
#include "pitlog/solve/net.h"

namespace pitlog {

struct KalahNet : Net {
  static constexpr int kCounts = 32;  ///< a fuller pit counts as the fullest of these
  static constexpr int kRowsPerPit = 2 * kCounts;
  static constexpr int kFirstSeedsRow = 2 * PackedKalah::kMaxPits * kRowsPerPit;

  /// The built-in net of the family of `rules`, or null.
  static const KalahNet* of(const RuleSet& rules);

  [[gnu::always_inline]] static PickedRows rows_of(const PackedBoard::Node& node, int pits, int seeds) {
    assert(kFirstSeedsRow + seeds < kRows);
    const auto row_of = [](int pit, int count, int facing) {
      return pit * kRowsPerPit + std::min(count, kCounts - 1) + (facing == 0 ? kCounts : 0);
    };
    PickedRows picked;
    for (int index = 0; index < pits; ++index) {
      const auto own = static_cast<int>(node.own >> 8 * index & 0xFF);
      const auto other = static_cast<int>(node.other >> 8 * (pits - 1 - index) & 0xFF);
      picked.add(row_of(2 * index, own, other));
      picked.add(row_of(2 * index + 1, other, own));
    }
    picked.add(kFirstSeedsRow + seeds);
    return picked;
  }

  [[nodiscard]] int guess(const PackedBoard::Node& node, int seeds) const {
    return Net::guess(rows_of(node, pits, seeds), seeds);
  }
};

}  // namespace pitlog
