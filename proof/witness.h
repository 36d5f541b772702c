// What the checker is told by a solver. It believes none of it.
#pragma once

#include <stdexcept>

#include "board.h"

namespace proof {

/// Any thread may call it.
class Witness {
 public:
  virtual ~Witness() = default;

  /// What it says the value of a board of few seeds is.
  [[nodiscard]] virtual int value(const Board& board) const = 0;
  /// The higher, the sooner the move is tried. A bad hint only costs time.
  [[nodiscard]] virtual int hint(const Step& step) const = 0;
};

class Refuted : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace proof
