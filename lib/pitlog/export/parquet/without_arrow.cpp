// Takes the place of the folder arrow/ in a build that has no Apache Arrow.
#include <fmt/format.h>

#include <cstdlib>

#include "pitlog/export/parquet/table_reader.h"
#include "pitlog/export/parquet/table_writer.h"
#include "pitlog/support/error.h"

#ifndef PITLOG_PARQUET

namespace pitlog {

void require_parquet(std::string_view alternative) {
  throw Error(fmt::format(
      "this pitlog was built without Parquet; build it with Apache Arrow and -DPITLOG_PARQUET=ON, or {}", alternative));
}

// Neither can be reached past that refusal.
std::unique_ptr<ParquetWriter> ParquetWriter::create(const std::vector<ColumnHead>& /*columns*/, const Sink& /*sink*/) {
  std::abort();
}
void read_parquet(const File& /*file*/, const ParquetReading& /*reading*/) { std::abort(); }

}  // namespace pitlog

#endif
