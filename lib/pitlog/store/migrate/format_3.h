// What schemas/format-3.sql leaves to be filled in.
#pragma once

#include "pitlog/store/sqlite.h"

namespace pitlog {

/// Right after that script. `from` is the format that the database had before any script ran.
void fill_format_3(const Connection& sql, int from);

}  // namespace pitlog
