// Judges logs by the folder or the file, as a teacher does who has one from each student.
#pragma once

#include <vector>

#include "pitlog/validate/groups_view.h"
#include "pitlog/validate/validate.h"

namespace pitlog {

// `tallies` has one for each of the input files.

/// For --require-games: an error for each path that matches, is among those checked, and holds no game.
std::vector<Diagnostic> missing_games(const Inputs& inputs, const std::vector<FileTally>& tallies);

/// Gives each group, which is a folder, the marks of the player of its name.
void add_marks(std::vector<LogGroup>& groups, const Connection& sql, const Filter& filter);

/// By folder, a group is each folder that was named, or if only one was, each folder in it.
std::vector<LogGroup> group_logs(const Inputs& inputs, const std::vector<FileTally>& tallies, bool by_folder);

}  // namespace pitlog
