// Whose a log is, where each student or bot has a folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pitlog/inputs/inputs.h"

namespace pitlog {

/// Absolute, and with no slash at its end.
std::filesystem::path in_full(const std::filesystem::path& path);

/// Each folder that was named, or if only one was, each folder in it.
std::vector<std::string> owners_folders(const Inputs& inputs);
/// The deepest of `folders` that holds the file, or else the file's own.
std::string folder_of(const std::string& file, const std::vector<std::string>& folders);
/// The last part of its path, as a player's name.
std::string owner_of(const std::string& folder);

/// For --name-by-folder: gives each file that has such names settings with its owner. Throws Error for a pipe.
void name_owners(Inputs& inputs);

}  // namespace pitlog
