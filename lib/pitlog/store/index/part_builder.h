// Gathers games of one rule set and makes the bytes that layout.h describes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/store/index/layout.h"
#include "pitlog/store/scan.h"

namespace pitlog::index {

class PartBuilder {
 public:
  /// `sql` only names the database in errors.
  PartBuilder(const Connection& sql, const RuleSet& rules);

  void add(const StoredGame& game);
  /// Once. Throws DamagedDatabase for a move that is not legal.
  std::string build(int threads);

 private:
  struct Entry {
    std::uint64_t key;         // its first moves, to sort by
    std::uint32_t game;        // its place in `batch_`
    std::uint32_t letters_at;  // in `letters_`; its set-up, if any, is just before them
    std::uint32_t letter_count;
    std::uint32_t shared = 0;  // plies in common with the entry before it
    PackedOutcome outcome;
    std::uint8_t set_up_size = 0;
  };
  struct Block {
    std::size_t begin;
    std::size_t end;
    std::size_t prefix;  // plies common to all its games
  };

  [[nodiscard]] MoveLetters moves_of(const Entry& entry) const;
  [[nodiscard]] std::string_view set_up_of(const Entry& entry) const;
  void replay_games();
  void sort_entries();
  void reorder_letters();
  void count_shared_plies();
  std::vector<Block> cut_into_blocks();
  void write_block(const Block& block, std::string& directory, std::string& blocks) const;
  void pack(const Entry& entry, std::size_t from, std::size_t to, std::string& out) const;
  void hash_positions(const Block& block, std::vector<std::uint64_t>& hashes) const;
  template <Playable P>
  void hash_run(const P& start, const Block& run, std::vector<std::uint64_t>& hashes) const;
  [[nodiscard]] std::uint32_t choose_filter_words(const std::vector<Block>& blocks) const;
  void append_filters(const std::vector<Block>& blocks, std::uint32_t words, int threads, std::string& out) const;

  const Connection& sql_;
  Position start_;
  MoveKind kind_;
  std::uint32_t move_bits_ = 0;
  ColumnBatch batch_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> bare_results_;  // places in `batch_`. They have no entries
  std::string letters_;
};

}  // namespace pitlog::index
