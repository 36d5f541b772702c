// What goes wrong in players' games: for people, as CSV, as JSON, and as a list of positions.
#pragma once

#include "pitlog/render/page.h"
#include "pitlog/stats/mistakes.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// A row for each player, or with `in_full` all that is known of each.
void show_mistakes(Page& page, const MistakeTable& table, bool in_full);
/// The player's kinds, habits and trend.
void show_habits(Page& page, const PlayerMistakes& player);
/// A row for each player, group and kind. An empty group is all the player's games.
Table mistakes_as_csv(const MistakeTable& table);
/// Each worst or recurring position once, as `analyze bot` and `analyze positions` read them.
void list_worst_positions(Page& page, const MistakeTable& table);

/// With `of_one`, that player's members stand at the top, and otherwise in the array "players".
void write_mistakes(JsonWriter& json, const MistakeTable& table, const std::optional<std::string>& of_one);

std::string remark_on_ungraded(const MistakeTable& table);

/// What a move gave away, with a ~ if that is an estimate.
TableCell loss_cell(const Grade& grade);

}  // namespace pitlog
