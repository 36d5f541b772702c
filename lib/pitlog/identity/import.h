// Stores the games of log files: all or nothing, and each game once.
#pragma once

#include "pitlog/identity/account.h"
#include "pitlog/identity/intent.h"
#include "pitlog/inputs/inputs.h"
#include "pitlog/store/database.h"

namespace pitlog {

struct ImportOptions {
  Intent intent;
  bool skip_invalid = false;
  bool dry_run = false;
  bool is_scratch = false;  ///< as in Intake::Options; it is not indexed either
  std::string command;      ///< for the log of changes
};

/// Throws Error, with nothing stored, if a file cannot be read.
ImportAccount import_logs(Database& database, const Inputs& inputs, const ImportOptions& options, const Report& report);

/// A scratch database with every game of the logs. Nothing if they have faults, which go to `report`, and
/// `skip_invalid` is not set.
std::optional<Database> load_logs(const std::vector<std::string>& paths, SettingsFinder& settings, bool skip_invalid,
                                  const Report& report);

/// Throws Error if the file is a database, and not a log.
void refuse_database(const InputFile& file);

/// Passes on all of a file's diagnostics but the warnings that its settings ignore. Sets `failed` at an error, unless
/// invalid games are to be skipped.
Report import_report(const InputFile& file, const ImportOptions& options, const Report& report, bool& failed);

}  // namespace pitlog
