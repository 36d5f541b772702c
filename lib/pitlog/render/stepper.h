// Walks through a game on a terminal with the arrow keys.
#pragma once

#include "pitlog/render/game_view.h"
#include "pitlog/support/output.h"

namespace pitlog {

/// Starts at `ply`. Keys come from the terminal itself, so the game may have come from standard input.
/// Throws Error if there is no terminal.
void step_through(const GameView& game, std::size_t ply, const Style& style, Output& out);

}  // namespace pitlog
