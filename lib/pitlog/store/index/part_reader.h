// Finds a position's games in one part of the index.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "pitlog/store/index/position_filter.h"
#include "pitlog/store/index/selection.h"

namespace pitlog::index {

/// The blocks of a part that may have games through a position, by how those are found.
struct Leads {
  std::vector<std::pair<std::uint32_t, Move>> whole;  ///< all the games of the block play this move there
  Blocks by_margin;                                   ///< the position is the last of those that ended with `margin`
  int margin = 0;
  Blocks to_replay;
};

/// A query gets its leads, has the filter judge those blocks, and then counts. So a filter costs only as much as the
/// position has games, and no block is judged twice.
class PartReader {
 public:
  /// Reads the directory. `part` must outlive it. Unless it `is_selective`, all its games count.
  PartReader(const Connection& sql, PageReader& reader, const Part& part, bool is_selective);

  FilterReader& filters() { return filters_; }
  [[nodiscard]] Leads find_leads(const Position& target, bool want_ids) const;

  /// The blocks of `leads` that have yet to be judged.
  [[nodiscard]] std::vector<Stretch> unjudged(const Leads& leads) const;
  /// From now on, only the games of that stretch that pass count. `selection` has the outcomes and the ratings. Any
  /// thread may call it.
  void narrow_to(const Selection& selection);

  /// Adds to `visits` what needs no replay, and returns the blocks that do.
  Blocks count(const Leads& leads, bool want_ids, Visits& visits);
  [[nodiscard]] PaddedBytes read_block(std::uint32_t index) const;
  /// Touches no database, so any thread may call it.
  void replay_block(std::uint32_t index, const PaddedBytes& bytes, const Position& target, bool want_ids,
                    Visits& visits) const;

 private:
  // Small, since a query of ten million games begins by filling twenty thousand of them.
  struct Block {
    std::uint32_t offset;
    std::uint32_t size;
    std::uint32_t prefix_at;   // in the directory
    std::uint32_t first_game;  // its place in the columns
    std::int32_t margin_sum;
    std::uint32_t rating_sum;
    std::uint16_t games;  // whether or not they pass
    std::uint16_t rated;
    std::uint16_t south;  // this and the next four are as in Tally
    std::uint16_t draws;
    std::uint16_t north;
    std::uint16_t unfinished;
    std::uint16_t margins;
    std::uint8_t prefix;  // in plies
    bool set_ups;
    bool is_judged;  // if so, the tally is that of its games that pass

    [[nodiscard]] Tally tally() const;
    void set(const Tally& tally);
  };

  void parse_directory();
  void load(GameColumn name);
  void load_what_games_count_with(bool want_ids);
  void count_game(std::size_t place, PackedOutcome outcome, Tally& tally, std::vector<std::int64_t>* ids) const;
  void count_by_margin(const Leads& leads, bool want_ids, Visits& visits);
  [[nodiscard]] bool passes(std::uint32_t index, std::size_t place) const {
    return passes_.empty() || passes_[index].test(place - blocks_[index].first_game);
  }

  const Connection& sql_;
  PageReader& reader_;
  const Part& part_;
  Position start_;
  FilterReader filters_;
  PaddedBytes directory_;
  std::vector<Block> blocks_;
  Blocks all_blocks_;
  std::vector<std::bitset<kLargestBlock>> passes_;  // for each block, or empty if all games do
  bool has_ratings_ = false;
  ByColumn<PackedColumn> columns_;  // once they are wanted
};

}  // namespace pitlog::index
