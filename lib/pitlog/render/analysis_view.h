// Values under perfect play, for people and as JSON.
#pragma once

#include <optional>

#include "pitlog/render/page.h"
#include "pitlog/solve/solver.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

std::vector<std::string> texts_of(const std::vector<Move>& line);
/// "+4", or "win".
std::string value_text(Game game, int value);
/// A number, or "win", "draw" or "loss"; null if there is none.
void write_value(JsonWriter& json, Game game, std::optional<int> value);

void show_analysis(Page& page, const Analysis& analysis);
void write_analysis(JsonWriter& json, const Analysis& analysis);

}  // namespace pitlog
