// Players' mean losses, for people and as JSON.
#pragma once

#include <span>

#include "pitlog/render/page.h"
#include "pitlog/stats/players.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// A table for each game that any of `players` has grades in.
void show_mean_losses(Page& page, std::span<const PlayerRecord> players);
/// An array, with an object for each game.
TableCell mean_losses_cell(const std::map<Game, Accuracy>& losses);
void write_mean_losses(JsonWriter& json, const std::map<Game, Accuracy>& losses);

}  // namespace pitlog
