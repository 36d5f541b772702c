// Proved bounds that outlast a run: those of early positions, and of any node that took long.
//
// They are in one file of the cache for each family of rules. Programs only append to it, a small record at a time, so
// several may do so at once. Each record has its own checksum.
#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "pitlog/games/kalah/solve/transposition_table.h"
#include "pitlog/games/rule_set.h"
#include "pitlog/support/file.h"

namespace pitlog {

/// Nodes go by their keys, as in the transposition table. Safe from any thread.
class ProofBook {
 public:
  using Bounds = TranspositionTable::Bounds;

  explicit ProofBook(const RuleSet& rules);

  [[nodiscard]] Bounds find(std::uint64_t key) const;
  void copy_into(TranspositionTable& table) const;
  /// What cannot be written, or would make the file too large, is kept for this run only.
  void keep(std::uint64_t key, int low, int high);

 private:
  struct Entry {
    std::uint64_t key;
    std::int16_t low;
    std::int16_t high;
    std::uint32_t checksum;
  };

  [[nodiscard]] std::uint32_t checksum_of(const Entry& entry) const;
  bool narrow(const Entry& entry);
  void append(const Entry& entry);

  std::string name_;
  std::uint64_t salt_;
  mutable std::mutex guard_;  // of the members below
  std::unordered_map<std::uint64_t, Bounds> bounds_;
  File file_;
  bool is_writable_ = true;
};

}  // namespace pitlog
