// A game's plies as the column game.moves holds them. schemas/format-1.sql describes the letters.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/record.h"

namespace pitlog {

void append_letters(std::string& out, const std::vector<Ply>& plies, Game game);

/// Reads letters without copying them. What is no move reads as Move(), which is never legal.
class MoveLetters {
 public:
  MoveLetters(std::string_view letters, Game game) : letters_(letters), paired_(game == Game::sharam) {}

  [[nodiscard]] std::size_t size() const { return paired_ ? (letters_.size() + 1) / 2 : letters_.size(); }
  [[nodiscard]] Side side(std::size_t index) const {
    return (letters_[paired_ ? 2 * index : index] & 0x20) != 0 ? Side::north : Side::south;
  }
  [[nodiscard]] Move move(std::size_t index) const {
    if (paired_) return ball_move(letters_.substr(2 * index, 2));
    const auto code = static_cast<unsigned>((letters_[index] & ~0x20) - '@');
    return code <= static_cast<unsigned>(Move::swap().code()) ? Move::from_code(static_cast<int>(code)) : Move();
  }

 private:
  static Move ball_move(std::string_view pair);

  std::string_view letters_;
  bool paired_;
};

}  // namespace pitlog
