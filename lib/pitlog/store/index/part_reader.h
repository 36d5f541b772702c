// Finds a position's games in one part of the index.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/store/index/selection.h"

namespace pitlog::index {

class PartReader {
 public:
  /// Reads the directory. `part` must outlive it.
  PartReader(const Connection& sql, PageReader& reader, const Part& part);

  /// From now on, only the games that pass count. `selection` has the outcomes and the ratings. Any thread may call it.
  void narrow_to(const Selection& selection);

  /// Adds to `visits` what the directory alone shows, and returns the blocks that must be replayed.
  std::vector<std::uint32_t> search_directory(const Position& target, bool want_ids, Visits& visits);
  void read_block(std::uint32_t index, std::string& bytes) const;
  /// Touches no database, so any thread may call it.
  void replay_block(std::uint32_t index, std::string_view bytes, const Position& target, bool want_ids,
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
    std::uint16_t rated;
    std::uint16_t south;  // this and the next four are as in Tally
    std::uint16_t draws;
    std::uint16_t north;
    std::uint16_t unfinished;
    std::uint16_t margins;
    std::uint8_t prefix;  // in plies
    bool set_ups;

    [[nodiscard]] Tally tally() const;
    void set(const Tally& tally);
  };

  void parse_directory();
  [[nodiscard]] std::vector<bool> may_hold(const Position& position) const;
  void drop_dead_ends(const Position& target, std::vector<std::uint32_t>& blocks) const;

  const Connection& sql_;
  PageReader& reader_;
  const Part& part_;
  Position start_;
  std::string directory_;
  std::vector<Block> blocks_;
  Passes passes_;  // empty if all do
  bool has_ratings_ = false;
  PackedColumn ids_;  // these two once they are wanted
  PackedColumn ratings_;
};

}  // namespace pitlog::index
