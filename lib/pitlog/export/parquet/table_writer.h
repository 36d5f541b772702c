// Writes a table as a Parquet file.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "pitlog/export/cells.h"

namespace pitlog {

/// Throws Error, which ends with `alternative`, if pitlog was built without Arrow. Call it before the rest of parquet/.
void require_parquet(std::string_view alternative);

class ParquetWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// An exception from `sink` comes out of the call that caused it.
  static std::unique_ptr<ParquetWriter> create(const std::vector<ColumnHead>& columns, const Sink& sink);
  virtual ~ParquetWriter() = default;

  virtual void add(const TableRows& rows) = 0;
  virtual void finish() = 0;
};

}  // namespace pitlog
