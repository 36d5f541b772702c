// What the skimmers share: a window of text, with a bit of a mask for each byte.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "pitlog/support/lanes.h"

namespace pitlog::skim {

constexpr std::size_t kWindow = 64;
using Values = std::array<std::uint8_t, kWindow>;

#if defined(__x86_64__)

// For each set of eight bits, the numbers of those that are set.
inline constexpr auto kPlacesOf = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    std::size_t count = 0;
    for (std::uint8_t place = 0; place < 8; ++place) {
      if ((bits >> place & 1) != 0) table[bits][count++] = place;
    }
  }
  return table;
}();

// Packs eight values at a time. Each store writes eight bytes, and the next one overwrites those that were not wanted.
[[gnu::target("avx2")]] inline void gather_by_shuffles(const std::uint8_t* values, std::uint64_t places,
                                                       std::uint8_t* out) {
#pragma GCC unroll 8
  for (std::size_t at = 0; at < kWindow; at += 8) {
    const auto bits = static_cast<std::uint8_t>(places >> at);
    _mm_storeu_si64(out, _mm_shuffle_epi8(_mm_loadu_si64(values + at), _mm_loadu_si64(kPlacesOf[bits].data())));
    out += std::popcount(bits);
  }
}

#endif

/// Copies the values at `places`, and perhaps some bytes more. Returns how many places there are.
template <std::size_t N>
[[gnu::always_inline]] inline std::uint32_t gather(const Values& values, std::uint64_t places, std::uint8_t* out) {
#if defined(__x86_64__)
  if constexpr (N == 32) {
    gather_by_shuffles(values.data(), places, out);
    return static_cast<std::uint32_t>(std::popcount(places));
  }
#endif
  std::uint32_t count = 0;
  while (places != 0) {
    out[count++] = values[std::countr_zero(places)];
    places &= places - 1;
  }
  return count;
}

/// The sum makes the ten digits the ten largest signed bytes, so one comparison tests both ends of the range.
template <std::size_t N>
[[gnu::always_inline]] inline Lanes<N> digits_in(const Lanes<N>& bytes) {
  return bytes + (127 - '9') > 127 - 10;
}

/// Lanes cannot multiply.
template <std::size_t N>
[[gnu::always_inline]] inline Lanes<N> times_ten(const Lanes<N>& bytes) {
  const Lanes<N> twice = bytes + bytes;
  return twice + twice + twice + twice + twice;
}

/// Whether they are 1, 2, 3 and so on. There are at most 255.
inline bool counts_from_one(std::span<const std::uint8_t> numbers) {
  static constexpr auto kCounting = [] {
    std::array<std::uint8_t, UINT8_MAX> all{};
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<std::uint8_t>(i + 1);
    return all;
  }();
  return std::equal(numbers.begin(), numbers.end(), kCounting.begin());
}

}  // namespace pitlog::skim
