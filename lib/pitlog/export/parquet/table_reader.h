// Reads a Parquet file as text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pitlog/export/cells.h"
#include "pitlog/support/file.h"

namespace pitlog {

/// Each may throw.
struct ParquetReading {
  /// Gets the names of the columns, and says for each whether it is wanted.
  std::function<std::vector<bool>(const std::vector<std::string>&)> choose;
  /// Gets some rows of the wanted columns, in order. Whatever their types, the cells are text.
  std::function<void(const TableRows&)> visit;
};

/// `file` must be a regular one. Throws Error if it is damaged.
void read_parquet(const File& file, const ParquetReading& reading);

}  // namespace pitlog
