#include "pitlog/solve/net.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include "pitlog/support/lanes.h"

namespace pitlog {
namespace {

static_assert(std::endian::native == std::endian::little, "the files of weights have the low byte first");

// Vectors of N bytes. Sums are unsigned, so that they may wrap around whatever the weights are.
template <std::size_t N>
struct NetVectors {
  using Shorts [[gnu::vector_size(N)]] = std::int16_t;
  using ShortSums [[gnu::vector_size(N), gnu::may_alias]] = std::uint16_t;
  using Sums [[gnu::vector_size(N)]] = std::uint32_t;
};

#if defined(__x86_64__)
[[gnu::target("avx2")]] inline void add_wide_products(void* sums, const void* units, const void* weights) {
  auto* total = static_cast<__m256i*>(sums);
  const __m256i products =
      _mm256_madd_epi16(*static_cast<const __m256i*>(units), *static_cast<const __m256i*>(weights));
  *total = _mm256_add_epi32(*total, products);
}
#endif

// Adds to each 32-bit lane of `sums` the products of the two 16-bit units and weights in that lane.
template <class Sums>
[[gnu::always_inline]] inline void add_products(Sums& sums, const void* units, const void* weights) {
#if defined(__x86_64__)
  if constexpr (sizeof(Sums) == 32) {
    add_wide_products(&sums, units, weights);
  } else {
    const __m128i products = _mm_madd_epi16(*static_cast<const __m128i*>(units), *static_cast<const __m128i*>(weights));
    sums += reinterpret_cast<Sums>(products);
  }
#else
  std::array<std::int16_t, sizeof(Sums) / 2> left;
  std::array<std::int16_t, sizeof(Sums) / 2> right;
  std::memcpy(left.data(), units, sizeof(Sums));
  std::memcpy(right.data(), weights, sizeof(Sums));
  for (std::size_t i = 0; i < left.size(); ++i) sums[i / 2] += static_cast<std::uint32_t>(left[i] * right[i]);
#endif
}

template <std::size_t N>
struct Forward {
  using Shorts = typename NetVectors<N>::Shorts;
  using ShortSums = typename NetVectors<N>::ShortSums;
  using Sums = typename NetVectors<N>::Sums;
  static constexpr std::size_t kShorts = N / 2;  // in a vector
  static constexpr std::size_t kWideVectors = Net::kWide / kShorts;
  static constexpr std::size_t kNarrowVectors = 2 * Net::kNarrow / kShorts;

  // The output, in units times weights.
  [[gnu::always_inline]] static std::int64_t run(const Net& net, const PickedRows& picked) {
    // Step 1. The wide layer, and its own part of the output.
    ShortSums sums[kWideVectors] = {};
    for (const int row : picked) {
      const auto* weights = reinterpret_cast<const ShortSums*>(net.rows[row].data());
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kWideVectors; ++i) sums[i] += weights[i];
    }
    alignas(N) std::array<std::uint32_t, Net::kWide / 2> pairs;
    Sums direct{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kWideVectors; ++i) {
      const auto sum = reinterpret_cast<Shorts>(sums[i]);
      const Shorts units = sum > 0 ? sum : Shorts{};
      std::memcpy(&pairs[i * kShorts / 2], &units, N);
      add_products(direct, &units, &net.wide_to_output[i * kShorts]);
    }
    std::uint32_t direct_sum = 0;
    for (std::size_t i = 0; i < kShorts / 2; ++i) direct_sum += direct[i];

    // Step 2. The narrow layer. Each pair of wide units is spread over a vector, and meets all its weights at once.
    Sums narrow_sums[kNarrowVectors];
    std::memcpy(narrow_sums, net.narrow_bias.data(), sizeof(narrow_sums));
#pragma GCC unroll 8
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      const Sums units = Sums{} + pairs[pair];
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kNarrowVectors; ++i) {
        add_products(narrow_sums[i], &units, &net.wide_to_narrow[pair][i * kShorts / 2]);
      }
    }
    std::array<std::int32_t, Net::kNarrow> narrow;
    std::memcpy(narrow.data(), narrow_sums, sizeof(narrow));

    // Step 3. The rest of the output.
    auto output = direct_sum;
    for (std::size_t i = 0; i < narrow.size(); ++i) {
      const auto unit = static_cast<std::uint32_t>(std::max(narrow[i], 0) >> Net::kWeightBits);
      output += unit * static_cast<std::uint32_t>(net.narrow_to_output[i]);
    }
    return static_cast<std::int32_t>(output);
  }
};

}  // namespace

const Net* Net::in(std::string_view file) {
  return file.size() == sizeof(Net) ? reinterpret_cast<const Net*>(file.data()) : nullptr;
}

int Net::guess(const PickedRows& picked, int seeds) const {
  const std::int64_t output = with_widest_lanes<Forward>(*this, picked);
  const auto parts = static_cast<int>(output * kSeedParts >> (kUnitBits + kWeightBits));
  return std::clamp(parts, -seeds * kSeedParts, seeds * kSeedParts);
}

}  // namespace pitlog
