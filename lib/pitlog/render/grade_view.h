// A game's grades in words and as JSON. Whatever is an estimate is marked with a ~, or has a key of its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/render/game_view.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// "?" for a mistake, "??" for a decisive one, "~" before those or alone for an estimate, and "…" for a ply of a graded
/// game that has no grade. Empty for a ply that is proved best, and in a game that was never graded.
std::string grade_mark(const GameView& game, std::size_t ply);
/// What the mark means here. Empty where that is.
std::string grade_remark(const GameView& game, std::size_t ply);
/// In a graded race: how far each side has to go after `ply`, and what it wasted. Otherwise empty.
std::string race_remark(const GameView& game, std::size_t ply);
/// Adds members to the ply's object, which is open.
void write_grade(JsonWriter& json, const GameView& game, std::size_t ply);

struct LosingMove {
  std::size_t ply;
  Move better;  ///< none if time did not allow to find one
  std::string sentence;
  std::vector<std::string> lines;  ///< sentences about best play after either move
};

/// See `losing_ply`.
std::optional<LosingMove> describe_losing_move(const GameView& game);
/// Whole lines, with the board before the move, or none.
std::string losing_move_text(const GameView& game, const Style& style);
/// Adds a member to the game's object, if it has such a move.
void write_losing_move(JsonWriter& json, const GameView& game);

}  // namespace pitlog
