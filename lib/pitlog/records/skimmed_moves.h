// Sowings in their plainest spelling, kept as a byte a ply with no offsets, so that many games replay at once.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "pitlog/games/types.h"

namespace pitlog {

struct SkimmedMoves {
  static constexpr std::size_t kMostPlies = 255;
  using Bytes = std::array<std::uint8_t, kMostPlies + 1 + 64>;  // with room to write a whole run before counting it

  // The bits of a ply.
  static constexpr int kDigit = 0x0F;     ///< as written, or the code of swap
  static constexpr int kSameSide = 0x10;  ///< a dash comes before it
  static constexpr int kNumbered = 0x20;  ///< a turn number comes before it
  static constexpr int kNorth = 0x80;     ///< after the replay, which also turns the digit into a move's code
  // A bit of a landing, beside its kDigit.
  static constexpr int kMarks = 0x10;

  /// Where the replay ended.
  struct End {
    bool over;
    Score score;
  };

  std::uint32_t size = 0;
  std::uint32_t first_at = 0;  ///< the offset of the first ply
  std::uint32_t turns = 0;     ///< how many turn numbers there are; they count from 1
  std::optional<End> end;      ///< if the moves have been replayed, and no fault was found
  Bytes plies{};
  // For moves such as 76(10) and 25X.
  bool has_landings = false;
  Bytes landings{};
  Bytes stores{};  ///< 0 where none is written

  void clear() {
    size = 0;
    turns = 0;
    has_landings = false;
    end.reset();
  }
};

}  // namespace pitlog
