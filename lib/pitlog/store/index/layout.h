// The bytes of one part of the position index: a segment's games of one rule set.
//
// The games are sorted by their moves and cut into blocks of about 500, so the games of a block share an opening, which
// is the block's prefix.
//
//   header      see Header
//   directory   for each block: its size in bytes, its prefix, and the tally of its games and of their ratings
//   filters     a Bloom filter of the positions in each block. See position_filter.h
//   blocks      for each game: plies shared with the game before, plies that follow, outcome, [set-up], moves
//   columns     see columns.h. They have the games of the blocks in their order, and then the bare results
//   totals      of its players, if those are few. See store/pair_totals.h
//
// With three games to a block, six games would be stored like this:
//
//   block   prefix   game      shared   moves stored
//   A       3        3 4 2     0        3 4 2
//                    3 5 1     1        5 1
//                    3 5 2     2        2
//   B       3 6      3 6 1 2   0        3 6 1 2
//                    3 6 1 5   3        5
//                    3 6 4     2        4
//
// A query plays the prefix of each block that the filter lets through. For the position after `3`, B's prefix gets
// there and goes on with 6, so B's whole tally counts for that move and its games are never read. A's prefix ends
// there, so its games are replayed to see what each played. For the position after `3 5`, the filter nearly always
// rules out B, and only A is replayed. A block that passes the filter in vain costs time, but never a wrong count.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/rules/boards.h"
#include "pitlog/store/move_codecs.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/store/tally.h"
#include "pitlog/support/messages.h"

namespace pitlog::index {

/// Change it with the layout, the hash or the rule of what is filtered. Segments of another version are ignored.
constexpr int kVersion = 5;

constexpr std::size_t kLargestBlock = 512;  ///< in games
constexpr std::size_t kHeaderBytes = 28;
constexpr std::size_t kFilterWordBytes = sizeof(std::uint64_t);

struct Header {
  std::uint32_t blocks = 0;
  std::uint32_t filter_words = 0;  ///< in each block's filter
  std::uint32_t directory_bytes = 0;
  std::uint32_t games = 0;  ///< with the bare results
  std::uint32_t columns_at = 0;
  std::uint32_t catalogue_bytes = 0;  ///< of the columns
  std::uint32_t move_bits = 0;        ///< as many as the greatest code of a move in the part needs

  [[nodiscard]] std::size_t filter_at() const { return kHeaderBytes + directory_bytes; }
  [[nodiscard]] std::size_t blocks_at() const { return filter_at() + kFilterWordBytes * blocks * filter_words; }
};
static_assert(sizeof(Header) == kHeaderBytes);

/// The codes of moves, in so many bits each, low bits first. They are read a word at a time, from PaddedBytes.
struct PackedMoves {
  const char* bytes;
  std::uint32_t bits;

  static constexpr std::size_t size_of(std::size_t plies, std::uint32_t bits) { return (plies * bits + 7) / 8; }
  Move operator[](std::size_t index) const {
    const std::size_t bit = index * bits;
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + bit / 8, sizeof word);
    return Move::from_code(static_cast<int>(word >> bit % 8 & ((1U << bits) - 1)));
  }
};

/// Appends a varint (LEB128): seven bits a byte, low bits first, with the top bit set in all bytes but the last.
inline void put_number(std::string& out, std::uint64_t number) {
  while (number >= 0x80) {
    out += static_cast<char>(number | 0x80);
    number >>= 7;
  }
  out += static_cast<char>(number);
}

struct BlockGame {
  std::size_t shared;  ///< plies in common with the game before
  std::size_t plies;
  PackedOutcome outcome;
  std::string_view set_up;
  PackedMoves rest;  ///< the plies from `shared` on
};

/// Reads a directory, a block or a catalogue. Pages have checksums, so running out means a forged or mismatched index.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, const Connection& sql) : bytes_(bytes), sql_(sql) {}

  [[nodiscard]] bool done() const { return bytes_.empty(); }
  [[nodiscard]] std::size_t left() const { return bytes_.size(); }
  std::string_view take(std::size_t size) {
    if (size > bytes_.size()) [[unlikely]] {
      fail();
    }
    const std::string_view taken(bytes_.data(), size);
    bytes_.remove_prefix(size);
    return taken;
  }
  [[gnu::always_inline]] std::uint64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1)[0]);
      // The mask keeps the shift defined for a forged number of more than ten bytes.
      number |= static_cast<std::uint64_t>(byte & 0x7F) << (shift & 63);
      if (byte < 0x80) return number;
    }
  }
  [[gnu::always_inline]] BlockGame game(std::uint32_t move_bits) {
    BlockGame read{};
    read.shared = number();
    const std::size_t more = number();
    read.plies = read.shared + more;
    read.outcome.bits = static_cast<std::uint16_t>(number());
    if (read.outcome.has_set_up()) read.set_up = take(number());
    read.rest = {take(PackedMoves::size_of(more, move_bits)).data(), move_bits};
    return read;
  }
  [[noreturn]] void fail() const { sql_.fail_on_damage(say("the position index does not match the games")); }

 private:
  std::string_view bytes_;
  const Connection& sql_;
};

}  // namespace pitlog::index
