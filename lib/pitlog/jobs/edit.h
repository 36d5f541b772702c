// Corrects the tags of a stored game.
#pragma once

#include <string>
#include <vector>

#include "pitlog/records/log.h"
#include "pitlog/store/database.h"

namespace pitlog {

/// Sets tags of game `id`; an empty value removes one. The game is checked anew, and stays as it was if it would not be
/// valid: the faults go to `report`, and the result is false. Throws Error if there is no such game.
bool set_tags(Database& database, std::int64_t id, const std::vector<Tag>& tags, const Report& report);

}  // namespace pitlog
