// What must hold before a recording's bots run again. Its commands are in the database, which anyone may have made, and
// its programs may have been edited since.
#pragma once

#include <vector>

#include "pitlog/play/plan.h"

namespace pitlog {

/// Of a player's command, and of the files that it names, as they are now.
std::string fingerprint_of(const PlayerSpec& player);

/// For a new recording: notes that this user has started its commands, and adds its programs' digests to `settings`.
void note_bots(const Plan& plan, std::vector<Tag>& settings);

/// Throws Error unless this user has started each command in this folder, or gives it again among `given`.
void admit_commands(const std::vector<Tag>& settings, const std::vector<Tag>& given);

/// Throws Error if a file that a bot's command names is not as `note_bots` found it.
void refuse_changed_bots(const Plan& plan, const std::vector<Tag>& settings);

}  // namespace pitlog
