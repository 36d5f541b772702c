// A tournament's table for people and as JSON.
#pragma once

#include "pitlog/base/json_writer.h"
#include "pitlog/render/page.h"
#include "pitlog/stats/standings.h"

namespace pitlog {

void show_standings(Page& page, const StandingsTable& standings);
/// Nothing if the table has no such player.
void show_place(Page& page, const StandingsTable& standings, const std::string& player);
void write_standings(JsonWriter& json, const StandingsTable& standings);

}  // namespace pitlog
