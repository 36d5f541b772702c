// Proved bounds on the values of Kalah nodes, shared by all threads without locks.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "pitlog/games/kalah/solve/node_keys.h"
#include "pitlog/support/large_array.h"

namespace pitlog {

class TranspositionTable {
 public:
  static constexpr std::int16_t kUnbounded = 1000;  ///< more than the seeds of any board

  /// The value is from `low` to `high`. Eight bytes, so that it is read and written as one atomic word.
  struct Bounds {
    std::int16_t low = -kUnbounded;
    std::int16_t high = kUnbounded;
    std::uint16_t pit = 0;   ///< a move that proved `low`
    std::uint16_t work = 0;  ///< the logarithm of the nodes that it took; the cheapest entry makes room
  };

  explicit TranspositionTable(std::size_t bytes)
      : buckets_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Bucket), 2))),
        shift_(64 - std::countr_zero(buckets_.items.size())) {}

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket(key)); }

  [[nodiscard]] Bounds find(std::uint64_t key) const {
    for (const Entry& entry : bucket(key)) {
      const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
      if ((entry.check.load(std::memory_order_relaxed) ^ scrambled(data)) == key) return std::bit_cast<Bounds>(data);
    }
    return {};
  }

  /// Replaces the entry of `key`, or else the one in its bucket that took the least work.
  void store(std::uint64_t key, Bounds bounds) {
    if (key == kNoKey) return;
    Entry* victim = nullptr;
    int cheapest = INT32_MAX;
    for (Entry& entry : bucket(key)) {
      const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
      const bool same = (entry.check.load(std::memory_order_relaxed) ^ scrambled(data)) == key;
      const int work = same ? -1 : std::bit_cast<Bounds>(data).work;
      if (work < cheapest) victim = &entry;
      cheapest = std::min(cheapest, work);
    }
    const auto data = std::bit_cast<std::uint64_t>(bounds);
    victim->data.store(data, std::memory_order_relaxed);
    victim->check.store(key ^ scrambled(data), std::memory_order_relaxed);
  }

 private:
  // `check` is the key mixed with `data`, so an entry that two threads wrote a half of each matches no key.
  struct Entry {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> data;
  };
  using Bucket = std::array<Entry, 4>;  // a cache line

  static std::uint64_t scrambled(std::uint64_t data) { return data * 0xD6E8FEB86659FD93U; }
  // A key may be a position's own bits, which are far from random, so it is hashed first.
  [[nodiscard]] Bucket& bucket(std::uint64_t key) const {
    return buckets_.items[(key ^ key >> 29) * 0x9E3779B97F4A7C15U >> shift_];
  }

  LargeArray<Bucket> buckets_;
  int shift_;  // leaves as many of a hash's top bits as number the buckets
};

}  // namespace pitlog
