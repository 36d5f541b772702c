#include "pitlog/export/parquet/table_reader.h"

#include <arrow/array/array_binary.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>
#include <parquet/metadata.h>
#include <unistd.h>

#include "pitlog/support/error.h"

namespace pitlog {
namespace {

ColumnCells cells_as_text(const arrow::Array& array) {
  PARQUET_ASSIGN_OR_THROW(const auto cast, arrow::compute::Cast(array, arrow::large_utf8()));
  ColumnCells cells(CellType::text);
  for (const std::optional<std::string_view> text : static_cast<const arrow::LargeStringArray&>(*cast)) {
    if (text && text->empty()) {
      cells.add_empty_text();
    } else {
      cells.add(text.value_or(""));
    }
  }
  return cells;
}

void read_row_groups(parquet::arrow::FileReader& reader, const ParquetReading& reading) {
  const auto metadata = reader.parquet_reader()->metadata();
  std::vector<std::string> names;
  names.reserve(metadata->num_columns());
  for (int column = 0; column < metadata->num_columns(); ++column) {
    names.push_back(metadata->schema()->Column(column)->path()->ToDotString());
  }
  const std::vector<bool> is_wanted = reading.choose(names);
  std::vector<int> wanted;
  for (int column = 0; column < metadata->num_columns(); ++column) {
    if (is_wanted[column]) wanted.push_back(column);
  }
  for (int group = 0; group < metadata->num_row_groups(); ++group) {
    PARQUET_ASSIGN_OR_THROW(const auto batches, reader.GetRecordBatchReader({group}, wanted));
    for (auto next : *batches) {
      PARQUET_ASSIGN_OR_THROW(const auto batch, std::move(next));
      TableRows rows;
      for (const auto& array : batch->columns()) rows.push_back(cells_as_text(*array));
      reading.visit(rows);
    }
  }
}

}  // namespace

void read_parquet(const File& file, const ParquetReading& reading) {
  try {
    PARQUET_ASSIGN_OR_THROW(const auto source, arrow::io::ReadableFile::Open(::dup(file.descriptor())));
    PARQUET_ASSIGN_OR_THROW(const auto reader, parquet::arrow::OpenFile(source, arrow::default_memory_pool()));
    read_row_groups(*reader, reading);
  } catch (const parquet::ParquetException& failure) {
    throw Error(std::string("this Parquet file cannot be read: ") + failure.what());
  }
}

}  // namespace pitlog
