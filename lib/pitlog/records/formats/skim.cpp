// The moves are read in windows of 64 bytes. Each kind of byte becomes a mask, whose bit i is about byte i of the
// window, and the grammar becomes equations between masks. So `mask << 1` marks the bytes just after those of `mask`,
// and `mask >> 1` the bytes just before.
//
//   text      1. 3-6 2 2. 4 1-0 {
//   blanks      x   x x  x x   x
//   plies        x x x    x x x     a lone digit before a blank or a dash
//   dashes        x                 between two plies, neither of them 0
//   dots       x        x           after a turn number and before a ply
//   numerals  x        x            the digits of those numbers
//   plain     xxxxxxxxxxxxxxx       up to the first byte that is in none of the masks above
//   stops           x x    x        the plain blanks that follow a ply
//
// All before the last stop is taken: here the plies 3, 6, 2, 4 and the turns 1, 2. The 1 of the result looks like a
// ply, but no stop follows it, so it is left to the caller.
#include "pitlog/records/formats/skim.h"

#include <array>
#include <bit>
#include <cassert>

#include "pitlog/records/formats/skim_window.h"

namespace pitlog {
namespace {

using skim::kWindow;

constexpr std::size_t kMostTurns = 99;
// Judging a byte may take six, as in "12. 3 ". So one from here on may seem not plain only because the window ends.
constexpr std::size_t kSettled = kWindow - 6;
constexpr std::size_t kSwapLength = std::string_view(" swap").size();

// The kinds of byte in a window, whatever stands around them.
template <std::size_t N>
struct Window {
  using Bytes = Lanes<N>;

  std::uint64_t digits = 0;
  std::uint64_t zeros = 0;
  std::uint64_t blanks = 0;
  std::uint64_t dashes = 0;
  std::uint64_t dots = 0;
  skim::Values values;  // at a digit, the ply that it would be; at a dot, the number before it

  [[gnu::always_inline]] explicit Window(const char* text) {
    for (std::size_t at = 0; at < kWindow; at += N) {
      const Bytes here = Bytes::load(text + at);
      const Bytes one_back = Bytes::load(text + at - 1);
      const Bytes two_back = Bytes::load(text + at - 2);
      const Bytes digit = skim::digits_in(here);
      digits |= digit.bits() << at;
      zeros |= here.is('0').bits() << at;
      blanks |= (here.is(' ') | here.is('\n') | here.is('\r') | here.is(',')).bits() << at;
      dashes |= here.is('-').bits() << at;
      dots |= here.is('.').bits() << at;

      const Bytes ply = (here & SkimmedMoves::kDigit) | (one_back.is('-') & SkimmedMoves::kSameSide) |
                        ((one_back.is('.') | two_back.is('.')) & SkimmedMoves::kNumbered);
      const Bytes tens = (two_back - '0') & skim::digits_in(two_back);
      const Bytes number = one_back - '0' + skim::times_ten(tens);
      ((ply & digit) | (number & ~digit)).store(&values[at]);
    }
  }
};

// What the bytes of a window mean. The top of this file has an example.
struct Parsed {
  std::uint64_t plies;
  std::uint64_t dots;
  std::uint64_t stops;
  std::size_t plain;  // how many bytes are plain
};

// `left` is the length of the text from the start of the window. Its end counts as a blank.
template <std::size_t N>
[[gnu::always_inline]] inline Parsed parse(const Window<N>& window, std::size_t left) {
  const std::uint64_t end = left < kWindow ? std::uint64_t{1} << left : 0;
  const std::uint64_t inside = end - 1;
  const std::uint64_t blanks = (window.blanks & inside) | end;
  const std::uint64_t digits = window.digits & inside;

  const std::uint64_t first_digits = digits & ~(digits << 1);
  const std::uint64_t plies = first_digits & ((blanks | window.dashes) >> 1);
  const std::uint64_t joinable = plies & ~window.zeros;  // 1-0 is a result
  const std::uint64_t dashes = window.dashes & (joinable << 1) & (joinable >> 1);

  // A turn number is one or two digits at the start of a word, and a dot. A ply follows, after one blank at most.
  const std::uint64_t word_starts = (blanks << 1) | 1;
  const std::uint64_t second_digits = (digits & word_starts) << 1;
  const std::uint64_t units = digits & (window.dots >> 1) & (word_starts | second_digits);
  const std::uint64_t before_ply = (plies >> 1) | ((blanks >> 1) & (plies >> 2));
  const std::uint64_t dots = window.dots & (units << 1) & before_ply;
  const std::uint64_t numerals = (dots >> 1) | ((dots >> 2) & digits);

  const auto plain = static_cast<std::size_t>(std::countr_one(blanks | plies | dashes | dots | numerals));
  const std::uint64_t plain_bytes = plain < kWindow ? (std::uint64_t{1} << plain) - 1 : UINT64_MAX;
  const std::uint64_t stops = blanks & (plies << 1) & plain_bytes;
  return {plies, dots, stops, plain};
}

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
      const Parsed parsed = parse(window, text.size() - at);
      if (parsed.stops != 0) {
        const std::size_t length = std::bit_width(parsed.stops) - 1;
        const std::uint64_t taken = (std::uint64_t{1} << length) - 1;
        if (size == 0) moves.first_at = static_cast<std::uint32_t>(at + std::countr_zero(parsed.plies));
        size += skim::gather<N>(window.values, parsed.plies & taken, &moves.plies[size]);
        turns += skim::gather<N>(window.values, parsed.dots & taken, &numbers[turns]);
        at += length;
        if (parsed.plain >= kSettled) continue;
      }
      // What comes next is not plain. Only a swap lets the skimming go on.
      const std::string_view rest = text.substr(at, kSwapLength + 1);
      if (size == 0 || !(rest == " swap " || rest == " swap\n" || rest == " swap\r")) break;
      moves.plies[size++] = static_cast<std::uint8_t>(Move::swap().code());
      at += kSwapLength;
    }
    if (size > SkimmedMoves::kMostPlies || turns > kMostTurns || !skim::counts_from_one({numbers.data(), turns})) {
      return start;
    }
    moves.size = size;
    moves.turns = turns;
    return at;
  }
};

}  // namespace

std::size_t skim_moves(std::string_view text, std::size_t at, SkimmedMoves& moves) {
  assert(at >= 2);
  return with_widest_lanes<Skim>(text, at, moves);
}

}  // namespace pitlog
