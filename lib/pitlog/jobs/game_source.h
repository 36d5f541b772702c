// The games that a command reads: a database, or log files put into a scratch one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/jobs/import.h"
#include "pitlog/render/game_view.h"

namespace pitlog {

/// Nothing if the files have faults, which go to `report`, and `skip_invalid` is not set.
std::optional<Database> load_logs(const std::vector<std::string>& paths, SettingsFinder& settings, bool skip_invalid,
                                  const Report& report);

/// Game `number` of a database or a log, counted from 1. Nothing if it is not valid: its faults go to `report`.
/// Throws Error if there is no such game.
std::optional<GameView> load_game(const std::string& path, std::optional<std::int64_t> number, SettingsFinder& settings,
                                  const Report& report);

/// A game typed as moves, with the tags that flags gave. Nothing if it is not valid.
std::optional<Record> game_from_moves(const std::string& moves, const std::vector<Tag>& tags, ReadOptions options,
                                      const Report& report);

}  // namespace pitlog
