// Writes stored games as Parquet, for engines such as DuckDB. docs/parquet.md describes the columns.
#pragma once

#include "pitlog/export/export.h"

namespace pitlog {

/// A row for each game, or with `options.plies` for each position. Throws Error if pitlog was built without Arrow.
void export_parquet(const Connection& sql, const Filter& filter, const ExportOptions& options, Output& out);

}  // namespace pitlog
