// Bounds that the walk has proved, for when it meets a board again. It may forget any of them.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>

#include "machine.h"
#include "numbering.h"

namespace proof {

/// A board's value is from `least` to `most`.
struct Bounds {
  int least = 0;
  int most = kMostSeeds;
};

/// An entry is one word, with the board's whole number in it. So no two boards are ever taken for each other, and no
/// thread sees half an entry.
class KnownBounds {
 public:
  explicit KnownBounds(std::size_t bytes) : entries_(std::bit_ceil(bytes) / sizeof(Entry)) {}

  void prefetch(std::uint64_t number) const { __builtin_prefetch(&entries_[bucket_of(number)]); }

  [[nodiscard]] Bounds find(std::uint64_t number) const {
    const std::size_t bucket = bucket_of(number);
    for (std::size_t place = bucket; place < bucket + kBucket; ++place) {
      const Entry entry = load(place);
      if (entry.number == number) return {static_cast<int>(entry.least), static_cast<int>(entry.most)};
    }
    return {};
  }

  /// It takes the place of the entry in its bucket that cost the fewest boards to prove.
  void keep(std::uint64_t number, Bounds bounds, std::uint64_t boards) {
    const std::size_t bucket = bucket_of(number);
    auto cost = std::min<std::uint64_t>(1 + std::bit_width(boards) / 3, 7);
    std::size_t chosen = bucket;
    for (std::size_t place = bucket; place < bucket + kBucket; ++place) {
      const Entry entry = load(place);
      if (entry.number == number) {
        cost = std::max<std::uint64_t>(cost, entry.cost);
        chosen = place;
        break;
      }
      if (entry.cost < load(chosen).cost) chosen = place;
    }
    const Entry entry{number, static_cast<std::uint64_t>(bounds.least), static_cast<std::uint64_t>(bounds.most), cost};
    entries_[chosen].store(std::bit_cast<std::uint64_t>(entry), std::memory_order_relaxed);
  }

 private:
  // An entry of zeros says that the empty board is worth nothing, which is true.
  struct Entry {
    std::uint64_t number : 47;
    std::uint64_t least : 7;
    std::uint64_t most : 7;
    std::uint64_t cost : 3;
  };
  static_assert(boards_up_to(kMostSeeds) <= std::uint64_t{1} << 47 && kMostSeeds < 1 << 7);
  static constexpr std::size_t kBucket = 8;  // a cache line

  [[nodiscard]] std::size_t bucket_of(std::uint64_t number) const {
    const std::uint64_t scattered = number * 0x9E3779B97F4A7C15U >> (64 - std::countr_zero(entries_.size()));
    return scattered / kBucket * kBucket;
  }
  [[nodiscard]] Entry load(std::size_t place) const {
    return std::bit_cast<Entry>(entries_[place].load(std::memory_order_relaxed));
  }

  HugeArray<std::atomic<std::uint64_t>> entries_;
};

}  // namespace proof
