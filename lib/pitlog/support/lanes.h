// Vectors of bytes, and the choice of their width when the program runs.
//
// Sixteen lanes compile to SSE2 or NEON, which every x86-64 and 64-bit ARM processor has. Thirty-two need AVX2.
// Code on lanes is always inlined into `with_widest_lanes`, so it is compiled once for each width, and no wide vector
// ever crosses a call.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace pitlog {

template <std::size_t N>
struct LaneTypes {
  using Signed [[gnu::vector_size(N)]] = std::int8_t;
  using Unsigned [[gnu::vector_size(N)]] = std::uint8_t;
};

#if defined(__x86_64__)

// What the compiler's own vectors cannot say, or say badly. These are inlined last, into code that has AVX2.
[[gnu::target("avx2")]] inline void fill_wide_lanes(void* lanes, int each) {
  _mm256_storeu_si256(static_cast<__m256i*>(lanes), _mm256_set1_epi8(static_cast<char>(each)));
}
[[gnu::target("avx2")]] inline std::uint32_t bits_of_wide_lanes(const void* lanes) {
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_loadu_si256(static_cast<const __m256i*>(lanes))));
}

#endif

/// N bytes. A comparison gives a mask: 255 in the lanes where it holds, and 0 in the others. Sums wrap around.
template <std::size_t N>
class Lanes {
  using Signed = typename LaneTypes<N>::Signed;
  using Unsigned = typename LaneTypes<N>::Unsigned;

 public:
  Lanes() = default;
  /// Implicit, so that a constant can stand wherever lanes do.
  [[gnu::always_inline]] Lanes(int each) {
#if defined(__x86_64__)
    if constexpr (N == 32) {
      fill_wide_lanes(&bytes_, each);
      return;
    }
#endif
    bytes_ = Unsigned{} + static_cast<std::uint8_t>(each);
  }

  [[gnu::always_inline]] static Lanes load(const void* from) {
    Lanes lanes;
    std::memcpy(&lanes.bytes_, from, N);
    return lanes;
  }
  [[gnu::always_inline]] void store(void* to) const { std::memcpy(to, &bytes_, N); }
  [[gnu::always_inline]] int operator[](std::size_t lane) const { return bytes_[lane]; }

  [[gnu::always_inline]] Lanes operator~() const { return of(~bytes_); }
  [[gnu::always_inline]] Lanes operator&(const Lanes& other) const { return of(bytes_ & other.bytes_); }
  [[gnu::always_inline]] Lanes operator|(const Lanes& other) const { return of(bytes_ | other.bytes_); }
  [[gnu::always_inline]] Lanes operator^(const Lanes& other) const { return of(bytes_ ^ other.bytes_); }
  [[gnu::always_inline]] Lanes operator+(const Lanes& other) const { return of(bytes_ + other.bytes_); }
  [[gnu::always_inline]] Lanes operator-(const Lanes& other) const { return of(bytes_ - other.bytes_); }
  [[gnu::always_inline]] Lanes is(const Lanes& other) const { return of(bytes_ == other.bytes_); }
  [[gnu::always_inline]] Lanes exceeds(const Lanes& other) const { return of(bytes_ > other.bytes_); }
  /// Compares as signed bytes, which is quicker on x86.
  [[gnu::always_inline]] Lanes operator>(const Lanes& other) const {
    return of(reinterpret_cast<Signed>(bytes_) > reinterpret_cast<Signed>(other.bytes_));
  }

  /// Of a mask: bit i for lane i.
  [[gnu::always_inline]] std::uint64_t bits() const {
#if defined(__x86_64__)
    if constexpr (N == 32) {
      return bits_of_wide_lanes(&bytes_);
    } else {
      return static_cast<std::uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(bytes_)));
    }
#else
    // The product moves the low bit of each byte into the top byte.
    std::array<std::uint64_t, 2> words{};
    store(words.data());
    for (std::uint64_t& word : words) word = (word & 0x0101010101010101U) * 0x0102040810204080U >> 56;
    return words[0] | words[1] << 8;
#endif
  }

  /// Exchanges the rows and the columns of a square of sixteen. Write a byte's place as four bits of row and four of
  /// column: interleaving rows i and i + 8 rotates those eight bits by one, so four rounds exchange the halves.
  [[gnu::always_inline]] static void transpose(std::array<Lanes, 16>& rows) {
    static_assert(N == 16);
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
      const std::array<Lanes, 16> old = rows;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        const Unsigned a = old[i].bytes_;
        const Unsigned b = old[i + 8].bytes_;
        rows[2 * i] = of(__builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
        rows[2 * i + 1] =
            of(__builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31));
      }
    }
  }

 private:
  template <class Vector>
  [[gnu::always_inline]] static Lanes of(const Vector& bytes) {
    Lanes lanes;
    lanes.bytes_ = reinterpret_cast<Unsigned>(bytes);
    return lanes;
  }

  Unsigned bytes_;
};

#if defined(__x86_64__)

inline bool has_wide_lanes() {
  __builtin_cpu_init();  // this runs before main
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

/// Tests clear it, to try the narrow lanes on any machine.
inline bool use_wide_lanes = has_wide_lanes();

template <template <std::size_t> class Work, class... Arguments>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] auto with_wide_lanes(Arguments&... arguments) {
  return Work<32>::run(arguments...);
}

#else

inline bool use_wide_lanes = false;

#endif

/// Returns `Work<N>::run(arguments...)`, which must be always_inline, for the largest N that this processor has.
template <template <std::size_t> class Work, class... Arguments>
auto with_widest_lanes(Arguments&... arguments) {
#if defined(__x86_64__)
  if (use_wide_lanes) return with_wide_lanes<Work>(arguments...);
#endif
  return Work<16>::run(arguments...);
}

}  // namespace pitlog
