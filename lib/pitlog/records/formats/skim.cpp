#include "pitlog/records/formats/skim.h"

#include <algorithm>
#include <array>
#include <bit>

namespace pitlog {
namespace {

constexpr std::size_t kWindow = 64;
constexpr std::size_t kMostTurns = 99;
constexpr std::size_t kSettled = kWindow - 6;  // a byte before this is judged without looking past the window

constexpr auto kCounting = [] {
  std::array<std::uint8_t, kMostTurns> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<std::uint8_t>(i + 1);
  return numbers;
}();

#if defined(__x86_64__)

// For each set of eight bits, the numbers of those that are set.
constexpr auto kPlacesOf = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    for (std::uint8_t place = 0, count = 0; place < 8; ++place) {
      if ((bits >> place & 1) != 0) table[bits][count++] = place;
    }
  }
  return table;
}();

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

// Bit i of each mask is about byte i of the window.
template <std::size_t N>
struct Window {
  using Bytes = Lanes<N>;

  std::uint64_t digits = 0;
  std::uint64_t zeros = 0;
  std::uint64_t blanks = 0;
  std::uint64_t dashes = 0;
  std::uint64_t dots = 0;
  std::array<std::uint8_t, kWindow> values;  // at a digit, the ply that it would be; at a dot, the number before it

  [[gnu::always_inline]] explicit Window(const char* text) {
    for (std::size_t at = 0; at < kWindow; at += N) {
      const Bytes here = Bytes::load(text + at);
      const Bytes one_back = Bytes::load(text + at - 1);
      const Bytes two_back = Bytes::load(text + at - 2);
      const Bytes digit = is_digit(here);
      digits |= digit.bits() << at;
      zeros |= here.is('0').bits() << at;
      blanks |= (here.is(' ') | here.is('\n') | here.is('\r') | here.is(',')).bits() << at;
      dashes |= here.is('-').bits() << at;
      dots |= here.is('.').bits() << at;

      const Bytes ply = (here & SkimmedMoves::kDigit) | (one_back.is('-') & SkimmedMoves::kSameSide) |
                        ((one_back.is('.') | two_back.is('.')) & SkimmedMoves::kNumbered);
      const Bytes tens = (two_back - '0') & is_digit(two_back);
      const Bytes twice = tens + tens;
      const Bytes number = one_back - '0' + twice + twice + twice + twice + twice;
      ((ply & digit) | (number & ~digit)).store(&values[at]);
    }
  }

  [[gnu::always_inline]] static Bytes is_digit(const Bytes& bytes) { return bytes + (127 - '9') > 127 - 10; }

  // Copies the values at `places`, and perhaps some bytes more. Returns how many places there are.
  [[gnu::always_inline]] std::uint32_t gather(std::uint64_t places, std::uint8_t* out) const {
#if defined(__x86_64__)
    if constexpr (N == 32) {
      gather_by_shuffles(values.data(), places, out);
      return static_cast<std::uint32_t>(std::popcount(places));
    }
#endif
    std::uint32_t count = 0;
    for (; places != 0; places &= places - 1) out[count++] = values[std::countr_zero(places)];
    return count;
  }
};

template <std::size_t N>
struct Skim {
  [[gnu::always_inline]] static std::size_t run(std::string_view text, std::size_t at, SkimmedMoves& moves) {
    const std::size_t start = at;
    std::array<std::uint8_t, kMostTurns + kWindow> numbers;
    std::uint32_t size = 0;
    std::uint32_t turns = 0;
    // Each window begins at the start of the moves, or at the blank after a ply.
    while (at < text.size() && size <= SkimmedMoves::kMostPlies && turns <= kMostTurns) {
      const Window<N> window(text.data() + at);
      const std::size_t left = text.size() - at;
      const std::uint64_t end = left < kWindow ? std::uint64_t{1} << left : 0;
      const std::uint64_t inside = end - 1;
      const std::uint64_t blanks = (window.blanks & inside) | end;
      const std::uint64_t digits = window.digits & inside;
      const std::uint64_t word_starts = blanks << 1 | 1;

      const std::uint64_t plies = digits & ~(digits << 1) & (blanks | window.dashes) >> 1;
      const std::uint64_t joinable = plies & ~window.zeros;  // 1-0 is a result
      const std::uint64_t dashes = window.dashes & joinable << 1 & joinable >> 1;
      const std::uint64_t units = digits & window.dots >> 1 & (word_starts | (digits & word_starts) << 1);
      const std::uint64_t dots = window.dots & units << 1 & (plies >> 1 | (blanks >> 1 & plies >> 2));
      const std::uint64_t numerals = dots >> 1 | (dots >> 2 & digits);
      const auto plain = static_cast<std::size_t>(std::countr_one(blanks | plies | dashes | dots | numerals));

      const std::uint64_t stops =
          blanks & plies << 1 & (plain < kWindow ? (std::uint64_t{1} << plain) - 1 : UINT64_MAX);
      if (stops != 0) {
        const std::size_t length = std::bit_width(stops) - 1;
        const std::uint64_t taken = (std::uint64_t{1} << length) - 1;
        if (size == 0) moves.first_at = static_cast<std::uint32_t>(at + std::countr_zero(plies));
        size += window.gather(plies & taken, &moves.plies[size]);
        turns += window.gather(dots & taken, &numbers[turns]);
        at += length;
        if (plain >= kSettled) continue;
      }
      const std::string_view rest = text.substr(at, 6);
      if (size == 0 || !(rest == " swap " || rest == " swap\n" || rest == " swap\r")) break;
      moves.plies[size++] = static_cast<std::uint8_t>(Move::swap().code());
      at += 5;
    }
    if (size > SkimmedMoves::kMostPlies || turns > kMostTurns ||
        !std::equal(numbers.begin(), numbers.begin() + turns, kCounting.begin())) {
      return start;
    }
    moves.size = size;
    moves.turns = turns;
    return at;
  }
};

}  // namespace

std::size_t skim_moves(std::string_view text, std::size_t at, SkimmedMoves& moves) {
  return with_widest_lanes<Skim>(text, at, moves);
}

}  // namespace pitlog
