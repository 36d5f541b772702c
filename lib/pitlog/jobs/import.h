// Stores the games of log files: all or nothing, and safely again.
#pragma once

#include <cstdint>

#include "pitlog/jobs/inputs.h"
#include "pitlog/store/database.h"

namespace pitlog {

struct ImportOptions {
  bool skip_invalid = false;
  bool replace = false;  ///< drop the games that each path gave before
  bool add = false;      ///< store the games whatever was imported before
  bool unique = false;   ///< drop a game whose rules, tags and moves are stored
  bool index = true;
};

struct ImportCounts {
  std::uint64_t read = 0;
  std::uint64_t imported = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t rejected = 0;
  std::uint64_t replaced = 0;  ///< games dropped by `replace`
  bool stored = false;         ///< false if faults stopped the import
};

/// Throws Error, with nothing stored, if a file cannot be read or has changed since it was imported.
ImportCounts import_logs(Database& database, const Inputs& inputs, const ImportOptions& options, const Report& report);

}  // namespace pitlog
