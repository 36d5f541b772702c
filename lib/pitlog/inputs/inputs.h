// The files that a command's paths stand for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <memory>
#include "pitlog/inputs/settings.h"
#include "pitlog/records/log.h"

namespace pitlog {

struct InputFile {
  std::string path;
  const Settings* settings;
  bool is_database;
  const std::string* upload = nullptr;  ///< its bytes, if they came from a browser; `path` is then only a name
};

struct Inputs {
  std::vector<InputFile> files;
  std::vector<std::string> skipped;                            ///< files in folders that are not game logs
  std::vector<std::string> named;                              ///< the paths as they were given
  std::vector<std::string> folders;                            ///< all that were walked
  std::vector<RequiredGames> required_games;                   ///< by any of the settings that were met
  std::vector<std::shared_ptr<const Settings>> made_settings;  ///< those that are for one file alone
};

/// Folders are walked in the order of their names, past hidden ones, node_modules and links to folders.
/// A file that is named is taken unless it is excluded; but with `only_logs` it must pass for a log, as one in a folder
/// must. Throws Error for a path that does not exist.
Inputs find_inputs(const std::vector<std::string>& paths, SettingsFinder& settings, bool only_logs = false);

/// Moves the databases that were not named to `skipped`: a folder of logs may hold the database that they go into.
void skip_databases_in_folders(Inputs& inputs);

/// The same as `report`, but the first error that other settings would cure ends with those settings. That a game
/// names no rules is reported once, and the repeats go to `untold`.
Report with_advice(const Log& log, Report report, Report untold = {});

/// Says on standard error which rules `--rules auto` gave the file, if it gave any.
void tell_detected_rules(const Log& log);

}  // namespace pitlog
