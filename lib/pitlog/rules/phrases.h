// Moves in words: why one is refused, and what one did.
#pragma once

#include <functional>
#include <string>

#include "pitlog/rules/position.h"
#include "pitlog/support/messages.h"

namespace pitlog {

/// How to write a move in a message, for records that number the pits in their own way.
using MoveSpeller = std::function<std::string(Move)>;

/// "South can play 1, 2, 5 or 6".
std::string list_legal_moves(const Position& position, const MoveSpeller& spell = {});

/// "pit 3 is empty; South can play 1, 2, 5 or 6". `move` is not legal in `position`.
std::string explain_refusal(const Position& position, Move move, const MoveSpeller& spell = {});

/// "South sows pit 3 (4 seeds): extra move". `move` is legal in `position`.
std::string describe_move(const Position& position, Move move);

/// "South wins", "draw" or "unfinished".
std::string describe_result(Result result);

}  // namespace pitlog
