// A small neural net that guesses the value of a position. It orders moves and steers estimates; no proof depends on
// it.
//
// A position picks some rows of weights, one for each pit and a few more; which ones is for its game to say. They are
// summed into a wide layer, which feeds a narrow one, and both feed the output. Both layers set what is negative to 0.
// All of it is in integers, so every processor gives the same guess. train/ makes the weights.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pitlog {

/// Guesses are in this many parts of a seed.
constexpr int kSeedParts = 16;

class PickedRows {
 public:
  void add(int row) { rows_[size_++] = static_cast<std::uint16_t>(row); }
  [[nodiscard]] const std::uint16_t* begin() const { return rows_.data(); }
  [[nodiscard]] const std::uint16_t* end() const { return rows_.data() + size_; }

 private:
  std::array<std::uint16_t, 20> rows_{};
  std::size_t size_ = 0;
};

/// A file of weights is the bytes of this struct, low byte first.
struct alignas(64) Net {
  static constexpr int kRows = 1024;
  static constexpr int kWide = 128;
  static constexpr int kNarrow = 16;

  // A unit of either layer is in 2^-8, and a weight that multiplies one in 2^-10.
  static constexpr int kUnitBits = 8;
  static constexpr int kWeightBits = 10;

  /// Null if the file has another size: after a change to the shape, the trainer must run before any weights fit.
  static const Net* in(std::string_view file);

  /// What the mover will gain, in kSeedParts, and never beyond the `seeds` that are in play.
  [[nodiscard]] int guess(const PickedRows& picked, int seeds) const;

  std::array<std::array<std::int16_t, kWide>, kRows> rows;
  /// [i][j][k] is from wide unit 2i + k to narrow unit j, since the processor multiplies and adds in pairs.
  std::array<std::array<std::array<std::int16_t, 2>, kNarrow>, kWide / 2> wide_to_narrow;
  std::array<std::int16_t, kWide> wide_to_output;
  std::array<std::int32_t, kNarrow> narrow_bias;
  std::array<std::int16_t, kNarrow> narrow_to_output;
  std::int32_t pits;
  std::int32_t most_seeds;              ///< in play, in the positions that it has learned from
  std::array<std::int32_t, 6> padding;  ///< zeros
};

}  // namespace pitlog
