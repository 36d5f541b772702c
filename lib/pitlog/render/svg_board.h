// A position as an SVG picture.
//
// A group with data-place ("s3", "n0" for North's store, "a1") is a pit or a cell, and has its owner as its class. The
// web page sets the counts and the classes of those, so the drawing is in one place.
#pragma once

#include <string>

#include "pitlog/rules/position.h"

namespace pitlog {

/// It stands alone. A board of balls lies across, with column `a` on the left, or stands upright, with it at the
/// bottom.
std::string draw_svg(const Position& position, bool is_upright = false);

/// "s3".
std::string place_of_pit(Pit pit);

}  // namespace pitlog
