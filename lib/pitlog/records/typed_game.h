// A game that is typed into a command or a form.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/log.h"

namespace pitlog {

/// Nothing if it is not valid. A diagnostic's path is the flag that it is about, such as --moves.
std::optional<Record> game_from_moves(const std::string& moves, const std::vector<Tag>& tags, ReadOptions options,
                                      const Report& report);

}  // namespace pitlog
