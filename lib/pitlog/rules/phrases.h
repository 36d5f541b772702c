// Moves in words: why one is refused, and what one did.
#pragma once

#include <functional>
#include <string>

#include <vector>
#include "pitlog/rules/position.h"
#include "pitlog/support/messages.h"

namespace pitlog {

/// How to write a move in a message, for records that number the pits in their own way.
using MoveSpeller = std::function<std::string(Move)>;

/// What its players call it: "3", or "C" where pits have letters.
std::string pit_name(const RuleSet& rules, Pit pit);
/// The same for a move of the side to move, legal or not.
std::string move_name(const Position& position, Move move);

/// Plays a legal move, and returns it in the game's MoveStyle.
std::string play_and_write(Position& position, Move move);
inline std::string written_move(Position position, Move move) { return play_and_write(position, move); }
/// With a space between each two.
std::string written_line(Position position, const std::vector<Move>& moves);

/// "South can play 1, 2, 5 or 6".
std::string list_legal_moves(const Position& position, const MoveSpeller& spell = {});

/// "pit 3 is empty; South can play 1, 2, 5 or 6". `move` is not legal in `position`.
std::string explain_refusal(const Position& position, Move move, const MoveSpeller& spell = {});

/// "South sows pit 3 (4 seeds): extra move". `move` is legal in `position`.
std::string describe_move(const Position& position, Move move);

/// "South wins", "draw" or "unfinished".
std::string describe_result(Result result);

}  // namespace pitlog
