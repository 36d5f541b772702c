// A position as the players see it, in text.
#pragma once

#include <string>

#include "pitlog/render/style.h"
#include "pitlog/rules/position.h"

namespace pitlog {

/// Whole lines. With colour, the cells that differ from `before` stand out. The places of `marked` are in brackets.
std::string draw_board(const Position& position, const Style& style, const Position* before = nullptr,
                       Move marked = {});

}  // namespace pitlog
