// Counts the different values among millions of hashes.
//
// One table of them all would miss the processor's cache at every step. So each run of hashes is put in the order of
// its top byte, and those of each top byte are counted apart, in tables that fit.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pitlog/support/large_array.h"

namespace pitlog {

class DistinctCounter {
 public:
  void add(std::span<const std::int64_t> hashes);
  void merge(DistinctCounter&& other);
  /// On all cores.
  [[nodiscard]] std::uint64_t count() const;

 private:
  [[nodiscard]] std::uint64_t count_in(std::size_t bucket) const;

  std::vector<std::shared_ptr<LargeArray<std::uint64_t>>> runs_;
};

}  // namespace pitlog
