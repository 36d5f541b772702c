// Each byte of a window is asked whether a plain word begins there, by a look at the six bytes after it. So a word may
// run on into the next window, and windows follow each other at a fixed step.
//
//   text      9. 76(10) 98 10. 25X 1-0
//   words     x  x      x  x   x   x
//   plies        x      x      x
//   numbers   x            x
//
// All is taken up to the first word that is neither.
#include <cassert>

#include "pitlog/records/formats/skim.h"
#include "pitlog/records/formats/skim_window.h"

namespace pitlog {
namespace {

constexpr std::size_t kLandingLook = std::string_view("76(10) ").size();

template <std::size_t N>
struct LandingWindow {
  using Bytes = Lanes<N>;

  std::uint64_t words = 0;
  std::uint64_t plies = 0;
  std::uint64_t numbers = 0;
  // At the start of a word.
  skim::Values firsts;  // a ply, or a turn's number
  skim::Values landings;
  skim::Values stores;

  [[gnu::always_inline]] explicit LandingWindow(const char* text) {
    for (std::size_t at = 0; at < skim::kWindow; at += N) read(text + at, at);
  }

 private:
  [[gnu::always_inline]] static Bytes blanks_in(const Bytes& bytes) {
    return bytes.is(' ') | bytes.is('\n') | bytes.is('\r');
  }

  [[gnu::always_inline]] void read(const char* text, std::size_t at) {
    std::array<Bytes, kLandingLook> byte;
    std::array<Bytes, kLandingLook> digit;
    std::array<Bytes, kLandingLook> blank;
#pragma GCC unroll 7
    for (std::size_t i = 0; i < kLandingLook; ++i) {
      byte[i] = Bytes::load(text + i);
      digit[i] = skim::digits_in(byte[i]);
      blank[i] = blanks_in(byte[i]);
    }
    const Bytes word = blanks_in(Bytes::load(text - 1)) & ~blank[0];
    const Bytes pair = digit[0] & digit[1];

    const Bytes marks = byte[2].is('X') & blank[3];
    const Bytes opens = byte[2].is('(') & digit[3] & ~byte[3].is('0');
    const Bytes short_store = opens & byte[4].is(')') & blank[5];
    const Bytes long_store = opens & digit[4] & byte[5].is(')') & blank[6];
    const Bytes ply = pair & (blank[2] | marks | short_store | long_store);

    const Bytes units = digit[0] & byte[1].is('.') & blank[2];
    const Bytes tens = pair & byte[2].is('.') & blank[3];
    const Bytes hundred = pair & byte[0].is('1') & digit[2] & byte[3].is('.') & blank[4];

    words |= word.bits() << at;
    plies |= (word & ply).bits() << at;
    numbers |= (word & (units | tens | hundred)).bits() << at;

    const auto value = [&](std::size_t i) __attribute__((always_inline)) { return byte[i] - '0'; };
    const auto two_digits = [&](std::size_t i) __attribute__((always_inline)) {
      return skim::times_ten(value(i)) + value(i + 1);
    };
    const Bytes two_back = Bytes::load(text - 2);
    const Bytes is_numbered = two_back.is('.') | (two_back.is('\r') & Bytes::load(text - 3).is('.'));
    const Bytes as_ply = value(0) | (is_numbered & SkimmedMoves::kNumbered);
    ((ply & as_ply) | (units & value(0)) | (tens & two_digits(0)) | (hundred & (two_digits(1) + 100)))
        .store(&firsts[at]);
    (value(1) | (marks & SkimmedMoves::kMarks)).store(&landings[at]);
    ((short_store & value(3)) | (long_store & two_digits(3))).store(&stores[at]);
  }
};

template <std::size_t N>
struct SkimLandings {
  [[gnu::always_inline]] static std::size_t run(std::string_view text, std::size_t start, SkimmedMoves& moves) {
    constexpr std::size_t kMostNumbers = (SkimmedMoves::kMostPlies + 1) / 2;
    std::array<std::uint8_t, kMostNumbers + skim::kWindow> numbers;
    std::uint32_t size = 0;
    std::uint32_t turns = 0;
    for (std::size_t at = start; at + kLandingLook <= text.size(); at += skim::kWindow) {
      const LandingWindow<N> window(text.data() + at);
      // What follows the text cannot be trusted, so a word that is too near its end is not plain.
      const std::size_t room = text.size() - kLandingLook - at + 1;
      const std::uint64_t trusted = room < skim::kWindow ? (std::uint64_t{1} << room) - 1 : UINT64_MAX;
      const std::uint64_t others = (window.words & ~(window.plies | window.numbers)) | (window.words & ~trusted);
      const std::uint64_t taken = (others - 1) & ~others;
      skim::gather<N>(window.landings, window.plies & taken, &moves.landings[size]);
      skim::gather<N>(window.stores, window.plies & taken, &moves.stores[size]);
      if (size == 0) moves.first_at = static_cast<std::uint32_t>(at + std::countr_zero(window.plies));
      size += skim::gather<N>(window.firsts, window.plies & taken, &moves.plies[size]);
      turns += skim::gather<N>(window.firsts, window.numbers & taken, &numbers[turns]);
      if (size > SkimmedMoves::kMostPlies || turns > kMostNumbers) break;
      if (others == 0) continue;

      const std::size_t stop = at + std::countr_zero(others);
      if (size == 0 || stop >= text.size() || !skim::counts_from_one({numbers.data(), turns})) break;
      moves.size = size;
      moves.turns = turns;
      moves.has_landings = true;
      return stop - 1;
    }
    return start;
  }
};

}  // namespace

std::size_t skim_landings(std::string_view text, std::size_t at, SkimmedMoves& moves) {
  if (at < 3 || text[at - 1] != '\n' || !text.substr(at).starts_with("1. ")) return at;
  return with_widest_lanes<SkimLandings>(text, at, moves);
}

}  // namespace pitlog
