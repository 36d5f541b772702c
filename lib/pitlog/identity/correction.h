// Corrects a stored game: some of its parts, or all of it in an editor.
#pragma once

#include <string>
#include <vector>

#include "pitlog/records/log.h"
#include "pitlog/store/database.h"
#include "pitlog/store/names.h"

namespace pitlog {

struct Correction {
  bool valid = false;    ///< if not, the faults have been reported, and the game is as it was
  bool changed = false;  ///< false if the game already said all this
  std::vector<Namesake> namesakes = {};
  std::string draft = {};  ///< the file that keeps an edit that could not be stored
};

/// Within the change that replaces game `id`, so that the correction outlasts later imports and merges.
void note_correction(const Connection& sql, std::int64_t id, const Record& before, const Record& after);

// For both, `command` is what the log of changes will say.

/// Sets parts of game `id`, by any name that the readers know; an empty value removes one. The game is checked anew.
/// Throws Error if there is no such game.
Correction set_parts(Database& database, const std::string& command, std::int64_t id, const std::vector<Tag>& settings,
                     const Report& report);

/// Opens game `id` as PGN in $EDITOR, and stores what comes back if that is one valid game. It holds no lock meanwhile.
/// Throws Error if there is no such game, if the editor fails, or if someone else has changed the game.
Correction edit_game(Database& database, const std::string& command, std::int64_t id, const Report& report);

}  // namespace pitlog
