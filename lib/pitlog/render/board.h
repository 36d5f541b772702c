// A position as the players see it, in text.
#pragma once

#include <string>

#include "pitlog/render/style.h"
#include "pitlog/rules/position.h"

namespace pitlog {

/// Whole lines. North sits at the top, so its Kalah row runs from right to left.
/// With colour, the cells that differ from `before` stand out.
std::string draw_board(const Position& position, const Style& style, const Position* before = nullptr);

}  // namespace pitlog
