// A witness's values of all the boards of few seeds, each checked by the rules.
//
// The check is that a board's value is that of its best move, given the values of the boards that follow. That proves
// them all, by induction, since no board comes twice: a move either stores a seed, or brings seeds nearer to their own
// side's store.
#pragma once

#include <cstdint>

#include "machine.h"
#include "witness.h"

namespace proof {

class Endgames {
 public:
  /// Throws Refuted, with the first board that it finds to be wrong.
  Endgames(Capture capture, int most_seeds, const Witness& witness);

  [[nodiscard]] int most_seeds() const { return most_seeds_; }
  /// By the board's number.
  [[nodiscard]] const std::uint8_t& value(std::uint64_t number) const { return values_[number]; }

 private:
  [[nodiscard]] int value_by_rules(const Board& board, int seeds) const;

  Capture capture_;
  int most_seeds_;
  HugeArray<std::uint8_t> values_;
};

}  // namespace proof
