// A small random generator (SplitMix64) that gives the same numbers on every machine, which <random> does not promise.
#pragma once

#include <cstdint>

namespace pitlog {

class Random {
 public:
  /// Each `stream` of a seed is a sequence of its own.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
    state_ = next() + stream * 0xD1342543DE82EF95U;
  }

  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15U;
    std::uint64_t z = state_;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
  }
  /// From 0 to `count` - 1. `count` is below 2^32.
  std::size_t below(std::size_t count) { return ((next() >> 32) * count) >> 32; }
  /// From 0 up to 1.
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace pitlog
