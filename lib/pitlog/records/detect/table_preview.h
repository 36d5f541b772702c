// The first rows of a table, for a person who is to say what its columns are.
#pragma once

#include <string>
#include <vector>

#include "pitlog/records/log.h"

namespace pitlog {

/// The header comes first: of the first few rows, the one with the most cells. Empty if the log is no table. Throws
/// NotALog.
std::vector<std::vector<std::string>> preview_table(const Log& log);

}  // namespace pitlog
