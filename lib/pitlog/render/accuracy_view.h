// Players' mean losses, for people and as JSON.
#pragma once

#include <span>

#include "pitlog/render/page.h"
#include "pitlog/stats/players.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// "seeds" or "moves".
std::string unit_of_loss(Game game);
/// With its interval.
TableCell mean_loss_cell(const MeanLoss& loss);
/// Adds its members to an object that is open.
void write_mean_loss(JsonWriter& json, const MeanLoss& loss);

/// A table for each game that any of `players` has grades in.
void show_mean_losses(Page& page, std::span<const PlayerRecord> players);
TableCell mean_losses_cell(const std::map<Game, Accuracy>& losses);
/// An array, with an object for each game.
void write_mean_losses(JsonWriter& json, const std::map<Game, Accuracy>& losses);

}  // namespace pitlog
