// Stores the games of a log that may never end, and lets others use the database meanwhile.
#pragma once

#include "pitlog/identity/import.h"

namespace pitlog {

/// Commits about once a second, and holds no lock between. What comes before a fault, an error or an interrupt stays
/// stored. `account` is kept up with each commit, so it is right when this throws, too.
void import_stream(Database& database, const InputFile& file, const ImportOptions& options, const Report& report,
                   ImportAccount& account);

}  // namespace pitlog
