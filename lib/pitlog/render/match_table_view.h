// The answer of `stats matches`, for people, as CSV and as JSON.
#pragma once

#include "pitlog/render/page.h"
#include "pitlog/stats/match_table.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// `groups` is what the table was made with.
void show_match_table(Page& page, const std::vector<MatchGroup>& table, const std::optional<GameGroups>& groups);
/// A row for each player of each match or group.
Table match_table_as_csv(const std::vector<MatchGroup>& table, const std::optional<GameGroups>& groups);
void write_match_table(JsonWriter& json, const std::vector<MatchGroup>& table, bool has_groups);

}  // namespace pitlog
