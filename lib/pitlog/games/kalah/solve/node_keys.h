// Keys for the nodes that are too large to be their own. Each is exact, so that no proof can rest on a collision.
//
// Write the pits in a row as seeds with a bar after each pit. The places of the bars are then a set that tells the
// position, and the key is that set's rank in the combinatorial number system: the sum of C(place of bar i, i).
#pragma once

#include <array>
#include <cstdint>

#include "pitlog/games/types.h"

namespace pitlog {

/// For a node whose rank takes more than 63 bits. Nothing is remembered of it.
constexpr std::uint64_t kNoKey = UINT64_MAX;

class NodeRank {
 public:
  /// The next pit.
  constexpr void add(int seeds) {
    seeds_ += seeds;
    const std::uint64_t term = seeds_ < kSeedsInTable ? kTerms[pits_][seeds_] : kTooLarge;
    rank_ = term < kTooLarge - rank_ ? rank_ + term : kTooLarge;
    ++pits_;
  }
  /// It has the top bit set, and so never equals a key that is a position's own bits.
  [[nodiscard]] constexpr std::uint64_t key() const { return rank_ | std::uint64_t{1} << 63; }

 private:
  static constexpr int kSeedsInTable = 1024;
  static constexpr std::uint64_t kTooLarge = kNoKey >> 1;

  // C(seeds + pit, pit + 1) by Pascal's rule, for a bar after `pit`, from 0, with so many seeds before it.
  static constexpr auto kTerms = [] {
    std::array<std::array<std::uint64_t, kSeedsInTable>, std::size_t{2} * Move::kMaxPit> terms{};
    for (std::size_t pit = 0; pit < terms.size(); ++pit) {
      // Checked subscripts would take more steps than Clang allows a constant.
      std::uint64_t* const row = terms[pit].data();
      const std::uint64_t* const above = pit == 0 ? nullptr : terms[pit - 1].data();
      for (std::size_t seeds = 1; seeds < kSeedsInTable; ++seeds) {
        const std::uint64_t sum = row[seeds - 1] + (above == nullptr ? 1 : above[seeds]);
        row[seeds] = sum < kTooLarge ? sum : kTooLarge;
      }
    }
    return terms;
  }();

  int pits_ = 0;
  int seeds_ = 0;
  std::uint64_t rank_ = 0;
};

}  // namespace pitlog
