// Boards and games as the web page reads them.
#pragma once

#include <cstdint>

#include "pitlog/render/game_view.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// The games, with their presets and options in words: a list of Catalogue.
void write_web_catalogues(JsonWriter& json);
/// A Picture.
void write_web_picture(JsonWriter& json, const RuleSet& rules, Side nearest = Side::south);
/// A BoardView: for each side its store and then its pits, and the owners of places by their names in the picture.
void write_board(JsonWriter& json, const Position& position);

/// Adds the members of a Heading to an open object. `id` is 0 for a game that is not stored.
void write_web_heading(JsonWriter& json, std::int64_t id, const GameView& game);
/// A Game.
void write_web_game(JsonWriter& json, std::int64_t id, const GameView& game);

}  // namespace pitlog
