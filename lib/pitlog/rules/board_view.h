// A board as people see it, for whatever draws it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "pitlog/rules/position.h"

namespace pitlog {

struct BoardView {
  /// A pit or a cell.
  struct Place {
    int seeds = 0;
    std::optional<Side> owner;  ///< of the ball on it, or of a marked pit

    friend bool operator==(const Place&, const Place&) = default;
  };

  explicit BoardView(const Position& position);

  [[nodiscard]] int columns() const { return static_cast<int>(rows[0].size()); }
  /// Pits are in sowing order. A column counts from 0.
  [[nodiscard]] const Place& at(Side row, int column) const { return rows[index_of(row)][column]; }

  RuleSet rules;
  std::array<std::vector<Place>, 2> rows;
  std::optional<Score> stores;  ///< none on a board of balls
  std::optional<Side> mover;    ///< nobody once the game is over

  /// Whether the two look alike, whatever their rules.
  friend bool operator==(const BoardView& a, const BoardView& b) {
    return a.rows == b.rows && a.stores == b.stores && a.mover == b.mover;
  }
};

/// Empty for a move that sows nothing. `move` is legal.
SowingPath path_of(const Position& position, Move move);

}  // namespace pitlog
