// A tally as table cells and as JSON members.
#pragma once

#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/render/page.h"
#include "pitlog/rules/position.h"
#include "pitlog/stats/cluster_mean.h"
#include "pitlog/stats/game_groups.h"
#include "pitlog/store/tally.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// games, south, draws, north and unfinished.
void write_tally(JsonWriter& json, const Tally& tally);
/// score_share, low and high, for `side`; null with no finished game.
void write_score(JsonWriter& json, const Tally& tally, Side side);

/// `side`'s wins, the draws and its losses, as a bar.
TableCell result_bar(const Tally& tally, Side side, const Style& style);

/// "score" and its interval: one column for people, and two for CSV.
void add_score_columns(std::vector<TableColumn>& columns);
void add_score_cells(std::vector<TableCell>& row, const Tally& tally, Side side);

/// With this share of exact repeats among the games, intervals are too narrow.
constexpr double kManyRepeats = 0.2;
void remark_on_repeats(Page& page, double share);

/// In English the word of the tag, which --termination takes.
TableCell termination_cell(std::string_view termination);

/// The side's name stands in for a player who has none.
std::string player_or_side(const Record& game, Side side);
/// The fields `side`, and `mover`, which is the player's name or null.
void write_mover(JsonWriter& json, const Record& game, Side side);

/// `move` in `position`: its number in CSV, and for people as the game's players write it.
TableCell move_cell(const Position& position, Move move);

/// "better", "worse" or why neither is said, for people and for programs. `good` is the way in which it is better.
std::string verdict_in_words(Shift shift, Shift good);
std::string_view verdict_code(Shift shift, Shift good);

/// What --by names.
TableCell group_cell(const GameGroups& groups, const std::string& label);

/// Empty for 0.
TableCell rating_cell(std::uint64_t rating);
/// Those that the record gives, and their mean.
void write_ratings(JsonWriter& json, const Record& game);

}  // namespace pitlog
