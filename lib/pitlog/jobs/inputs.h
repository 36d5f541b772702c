// The files that a command's paths stand for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/jobs/settings.h"
#include "pitlog/records/log.h"

namespace pitlog {

struct InputFile {
  std::string path;
  const Settings* settings;
  bool is_database;
};

struct Inputs {
  std::vector<InputFile> files;
  std::uint64_t skipped = 0;  ///< files in folders that are plainly not game logs
};

/// Folders are walked in the order of their names, past hidden ones, node_modules and links to folders.
/// A file that is named is always taken, unless it is excluded. Throws Error for a path that does not exist.
Inputs find_inputs(const std::vector<std::string>& paths, SettingsFinder& settings);

/// Says on standard error which rules `--rules auto` gave the file, if it gave any.
void tell_detected_rules(const Log& log);

}  // namespace pitlog
