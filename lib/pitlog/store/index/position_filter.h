// The Bloom filters that tell which blocks of a part may have a game through a position.
//
// A block's filter holds every position of its games, and for each game two end marks, which are made from the last
// position in which the game was not over. Word w of all the filters stands together, so one read tests all blocks.
//
// The filters are small, and one in fifteen seems to hold a position that it does not. But a game that was there either
// went on or left its end marks. So a block is ruled out unless its filter has those marks, or a next position of which
// the same is true in turn. With four legal moves, each ply of that search leaves a quarter of the blocks that passed
// in vain.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "pitlog/store/index/coverage.h"
#include "pitlog/support/hash.h"

namespace pitlog::index {

/// The more moves a position has, the less the search ahead rules out, and the larger the filters must be.
struct FilterPlan {
  std::size_t bits_per_position;
  int plies_ahead;

  static FilterPlan of(const RuleSet& rules);
};

/// A hash sets four bits of one word of a filter. Its high half, scaled to the number of words, chooses the word.
/// Bits 8-31 are four numbers of six bits, and each chooses a bit.
struct FilterKey {
  FilterKey(std::uint64_t hash, std::uint32_t words) : word(static_cast<std::uint32_t>(((hash >> 32) * words) >> 32)) {
    for (int shift = 8; shift < 32; shift += 6) bits |= std::uint64_t{1} << ((hash >> shift) & 63);
  }
  std::uint32_t word;
  std::uint64_t bits = 0;
};

constexpr std::array<std::uint64_t, 2> end_marks(std::uint64_t hash) {
  return {hash_words(hash, 1), hash_words(hash, 2)};
}

/// The numbers of some blocks, rising.
using Blocks = std::vector<std::uint32_t>;

class FilterReader {
 public:
  /// Both must outlive it.
  FilterReader(PageReader& reader, const Part& part)
      : reader_(reader), part_(part), plan_(FilterPlan::of(part.rules)) {}

  /// Reads all of the filters at once, which pays if many positions are to be looked up.
  void load();
  void unload() { loaded_.reset(); }

  /// Those of `blocks` whose filters hold the hash.
  [[nodiscard]] Blocks holding(std::uint64_t hash, const Blocks& blocks) const;
  /// Of `blocks`, which hold `position`, those that the search ahead does not rule out.
  [[nodiscard]] Blocks leading_on(const Position& position, const Blocks& blocks) const {
    return leading_on(position, blocks, plan_.plies_ahead);
  }

 private:
  [[nodiscard]] Blocks leading_on(const Position& position, const Blocks& blocks, int plies) const;

  PageReader& reader_;
  const Part& part_;
  FilterPlan plan_;
  std::optional<PaddedBytes> loaded_;
};

}  // namespace pitlog::index
