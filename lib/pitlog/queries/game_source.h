// One game of a database or a log, to be shown.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/identity/import.h"
#include "pitlog/render/game_view.h"

namespace pitlog {

/// Game `number` of a database or a log, counted from 1. Nothing if it is not valid: its faults go to `report`.
/// Throws Error if there is no such game.
std::optional<GameView> load_game(const std::string& path, std::optional<std::int64_t> number, SettingsFinder& settings,
                                  const Report& report);

}  // namespace pitlog
