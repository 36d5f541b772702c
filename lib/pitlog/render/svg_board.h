// A position as an SVG picture.
//
// A group with data-place ("s3", "n0" for North's store, "a1") is a pit or a cell, and has its owner as its class. The
// web page sets the counts and the classes of those, so the drawing is in one place.
#pragma once

#include <string>

#include "pitlog/rules/position.h"

namespace pitlog {

struct Facing {
  Side nearest = Side::south;
  /// A board of balls lies across, with column `a` on South's left, or stands upright, with it nearest to South.
  bool is_upright = false;
};

/// It stands alone.
std::string draw_svg(const Position& position, Facing facing = {});

/// "s3".
std::string place_of_pit(Pit pit);

}  // namespace pitlog
