// The value of every position of Kalah with few seeds in play, a byte each.
//
// A level has the positions of one number of seeds, and is one file in the cache. It has a block for each way to split
// them between the mover and the waiter. A block has a line for each row of the mover, and a line has a byte for each
// row of the waiter, both by rank. A finished position has the value of its final sweep.
#pragma once

#include <array>
#include <cassert>
#include <memory>
#include <string>
#include <vector>

#include "pitlog/games/kalah/solve/row_ranks.h"
#include "pitlog/games/kalah/solve/search_boards.h"

namespace pitlog {

/// The same for rule sets under which every node has the same value. See `table_name`.
std::string family_name(const RuleSet& rules, int version);

class Tablebase {
 public:
  static constexpr int kMostSeeds = RowRanks::kMostSeeds;

  /// The most seeds whose levels fit in `bytes` together.
  static int seeds_within(int pits, std::uint64_t bytes);

  /// Has the levels up to `seeds`, which it builds if need be, and those up to `most` that follow them in the cache.
  /// Tablebases of one family share their levels.
  Tablebase(const RuleSet& rules, int seeds, int most);

  [[nodiscard]] int seeds() const { return static_cast<int>(levels_.size()) - 1; }
  [[nodiscard]] const RowRanks& ranks() const { return ranks_; }

  [[nodiscard]] const std::int8_t* block(int mover_seeds, int waiter_seeds) const {
    assert(blocks_[mover_seeds][waiter_seeds] != nullptr);
    return blocks_[mover_seeds][waiter_seeds];
  }

  /// An address, so that it can be prefetched before it is read. `node` has at most `seeds()` seeds.
  [[nodiscard]] const std::int8_t* entry(const PackedBoard::Node& node) const {
    const int waiter_seeds = PackedKalah::seeds_in(node.other);
    const std::size_t line = ranks_.rank(node.own) * ranks_.count(waiter_seeds);
    return block(PackedKalah::seeds_in(node.own), waiter_seeds) + line + ranks_.rank(node.other);
  }

 private:
  using Level = std::shared_ptr<const std::int8_t>;

  void append(Level level);
  void build_up_to(const RuleSet& rules, int seeds);

  RowRanks ranks_;
  std::vector<Level> levels_;
  std::array<std::array<const std::int8_t*, kMostSeeds + 1>, kMostSeeds + 1> blocks_{};
};

}  // namespace pitlog
