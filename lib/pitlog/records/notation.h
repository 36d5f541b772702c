// Moves as they are written, and the ways of numbering pits that give them a meaning.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/games/dispatch.h"

namespace pitlog {

enum class Notation : std::uint8_t { pits, zero, ring, ring0, flat, flat0, columns, letters, reversed };

constexpr std::array<std::string_view, 9> kNotationNames{"pits",  "zero",    "ring",    "ring0",   "flat",
                                                         "flat0", "columns", "letters", "reversed"};
/// The others than `pits` that a file may be found to use.
constexpr std::array<Notation, 6> kGuessableNotations{Notation::zero, Notation::ring,  Notation::ring0,
                                                      Notation::flat, Notation::flat0, Notation::letters};

constexpr std::string_view to_string(Notation notation) { return kNotationNames[static_cast<std::size_t>(notation)]; }
/// Throws Error.
Notation parse_notation(std::string_view name);

constexpr bool counts_from_zero(Notation notation) {
  return notation == Notation::zero || notation == Notation::ring0 || notation == Notation::flat0;
}

/// Where a pit is on PlayStrategy's board, which has North's row from right to left.
constexpr Cell cell_of(Pit pit, int pits) {
  return pit.row == Side::south ? Cell{pit.number - 1, 0} : Cell{pits - pit.number, 1};
}

/// A move as written, before the rules and the notation say what it is.
///
///   0..999       that number
///   0x400 | c    the letter c
///   0x800        swap
///   0x801        pass
///   0xC00 | m    two cells of the largest board, where m is the code of that move without its 0x400
///   0x1000 + n   any other two of a1 to z9: n = 234 * from + to, where a cell is 9 * column + row
class Token {
 public:
  static constexpr int kMaxNumber = 999;

  constexpr Token() = default;
  static constexpr Token number(int value) { return Token(value); }
  static constexpr Token letter(char c) { return Token(kLetter | c); }
  static constexpr Token swap() { return Token(kSwap); }
  static constexpr Token pass() { return Token(kSwap + 1); }
  static constexpr Token cells(Cell from, Cell to) {
    if (std::max(from.column, to.column) < Move::kMaxColumns && (from.row | to.row) < 2) {
      return Token(Move::ball(from, to).code() + kToBall);
    }
    return Token(kCells + (from.column * 9 + from.row) * kCellCount + to.column * 9 + to.row);
  }
  /// How `notation` writes a move by `side` on a board of `pits`.
  static Token of(Move move, Side side = {}, Notation notation = {}, int pits = 0);

  [[nodiscard]] constexpr int code() const { return code_; }
  [[nodiscard]] constexpr bool is_number() const { return code_ <= kMaxNumber; }
  [[nodiscard]] constexpr bool is_letter() const { return code_ >= kLetter && code_ < kSwap; }
  [[nodiscard]] constexpr bool is_cells() const { return code_ >= kBall; }

  /// Whether it may be a pit and that of the last seed, as in MoveStyle::landing.
  [[nodiscard]] constexpr bool has_landing() const { return code_ > 10 && code_ < 100; }
  /// Whether only a game of this style has such a move. Two cells are PlayStrategy's way to write a sowing.
  [[nodiscard]] constexpr bool is_in(MoveStyle style) const {
    return style != MoveStyle::pit && (is_cells() || (style == MoveStyle::landing ? has_landing() : is_letter()));
  }

  /// The move if this is two cells of the board, and otherwise one that is legal in no game.
  [[nodiscard]] constexpr Move ball() const {
    return code_ >= kBall && code_ < kCells ? Move::from_code(code_ - kToBall) : Move();
  }
  /// The move that this is for `side`, or Move() if it is none of that side's. Beside Notation::pits, a
  /// game's own style is understood.
  [[nodiscard]] Move move(Side side, Notation notation, int pits, MoveStyle style) const;
  [[nodiscard]] Move move(Side side, Notation notation, const RuleSet& rules) const {
    return move(side, notation, rules.pits(), facts_of(rules).style);
  }
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Token&, const Token&) = default;

 private:
  static constexpr int kLetter = 0x400;
  static constexpr int kSwap = 0x800;
  static constexpr int kBall = 0xC00;
  static constexpr int kToBall = kBall - Move::ball({}, {}).code();
  static constexpr int kCells = 0x1000;
  static constexpr int kCellCount = 26 * 9;

  constexpr explicit Token(int code) : code_(static_cast<std::uint16_t>(code)) {}
  [[nodiscard]] std::array<Cell, 2> ends() const;

  std::uint16_t code_ = 0;
};

}  // namespace pitlog
