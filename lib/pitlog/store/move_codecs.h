// How each kind of move is stored, as letters in the column game.moves.
// That may not change. schemas/format-1.sql describes the letters, since its views decode them too.
#pragma once

#include <cstddef>
#include <string_view>

#include "pitlog/records/record.h"
#include "pitlog/rules/dispatch.h"

namespace pitlog {

/// South's letters are capitals, and North's are small.
constexpr int kSmallLetterBit = 'a' - 'A';

/// The letter at `index` of the alphabet, from 0, for a ply by `side`.
constexpr char ply_letter(int index, Side side) {
  return static_cast<char>('A' + index + kSmallLetterBit * static_cast<int>(side));
}
constexpr int alphabet_index(char letter) { return (letter & ~kSmallLetterBit) - 'A'; }

/// A letter a ply: A to N for the pits, and O for swap.
struct SowingCodec {
  static constexpr std::size_t kLetters = 1;
  static constexpr std::size_t kCodeBits = 4;

  static void write(Ply ply, char* letters) { letters[0] = ply_letter(ply.move.code() - 1, ply.side); }
  /// Move(), which is never legal, for what is no move.
  static Move read(std::string_view letters) {
    const auto code = static_cast<unsigned>(alphabet_index(letters[0]) + 1);
    return code <= static_cast<unsigned>(Move::swap().code()) ? Move::from_code(static_cast<int>(code)) : Move();
  }
};

/// A letter for each of the two cells: A to L in row 1, and M to X in row 2. ZZ is a pass.
struct BallCodec {
  static constexpr std::size_t kLetters = 2;
  static constexpr std::size_t kCodeBits = 12;

  static void write(Ply ply, char* letters);
  static Move read(std::string_view letters);
};

/// Calls `work` with the codec of `kind`.
template <class Work>
[[gnu::always_inline]] constexpr auto with_codec(MoveKind kind, Work&& work) {
  switch (kind) {
    case MoveKind::ball:
      return work(BallCodec());
    case MoveKind::sowing:
      break;
  }
  return work(SowingCodec());
}

constexpr std::size_t letters_a_ply(MoveKind kind) {
  return with_codec(kind, []<class Codec>(Codec) { return Codec::kLetters; });
}

/// The most that the code of such a move takes.
constexpr std::size_t code_bits(MoveKind kind) {
  return with_codec(kind, []<class Codec>(Codec) { return Codec::kCodeBits; });
}

}  // namespace pitlog
