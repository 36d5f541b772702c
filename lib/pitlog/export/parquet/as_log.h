// Turns a Parquet file that pitlog wrote back into a log, for the tools that do not load Arrow.
#pragma once

#include "pitlog/support/file.h"

namespace pitlog {

/// A table of games becomes JSON Lines, and one of plies CSV. Throws Error for any other.
void write_parquet_as_log(const File& parquet, const File& log);

}  // namespace pitlog
