#include "pitlog/export/parquet/table_writer.h"

#include <arrow/array/array_dict.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/interfaces.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>

#include <charconv>
#include <unordered_map>
#include <utility>

namespace pitlog {
namespace {

// A row group ends with the run of games that reaches either.
constexpr std::int64_t kRowGroupRows = 250'000;
constexpr std::size_t kRowGroupTextBytes = std::size_t{16} << 20;

// Keeps the bytes until the writer is out of Arrow's code, so that a failed write never has to unwind through it.
class Spool final : public arrow::io::OutputStream {
 public:
  arrow::Status Write(const void* data, std::int64_t size) override {
    bytes_.append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    written_ += size;
    return arrow::Status::OK();
  }
  [[nodiscard]] arrow::Result<std::int64_t> Tell() const override { return written_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  [[nodiscard]] bool closed() const override { return false; }

  void drain(const ParquetWriter::Sink& sink) {
    sink(bytes_);
    bytes_.clear();
  }

 private:
  std::string bytes_;
  std::int64_t written_ = 0;
};

std::shared_ptr<arrow::Array> array_of(arrow::ArrayBuilder& builder) {
  PARQUET_ASSIGN_OR_THROW(auto array, builder.Finish());
  return array;
}

// One column of the row group that is being gathered.
class GatheredColumn {
 public:
  virtual ~GatheredColumn() = default;
  virtual void add(const ColumnCells& cells) = 0;
  /// Leaves it empty.
  virtual std::shared_ptr<arrow::Array> take() = 0;
};

// Appends what `convert` makes of each value that is not NULL.
template <class Value, class Builder, class Convert>
void append_converted(Builder& builder, const ColumnCells& cells, Convert convert) {
  const std::vector<std::int64_t>& values = cells.values();
  std::vector<Value> converted(values.size());
  std::vector<std::uint8_t> is_present(values.size());
  std::size_t present = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (values[row] == ColumnCells::kNull) continue;
    converted[row] = static_cast<Value>(convert(values[row]));
    is_present[row] = 1;
    ++present;
  }
  const std::uint8_t* presence = present == values.size() ? nullptr : is_present.data();
  PARQUET_THROW_NOT_OK(present == 0 ? builder.AppendNulls(std::ssize(values))
                                    : builder.AppendValues(converted.data(), std::ssize(values), presence));
}

template <class Builder, class Value = typename Builder::value_type>
class NumberColumn final : public GatheredColumn {
 public:
  void add(const ColumnCells& cells) override { append_converted<Value>(builder_, cells, std::identity()); }
  std::shared_ptr<arrow::Array> take() override { return array_of(builder_); }

 private:
  Builder builder_;
};

class DecimalColumn final : public GatheredColumn {
 public:
  void add(const ColumnCells& cells) override {
    append_converted<double>(builder_, cells, [&](std::int64_t text_number) {
      const std::string_view text = cells.text(text_number);
      double number = 0;
      std::from_chars(text.begin(), text.end(), number);
      return number;
    });
  }
  std::shared_ptr<arrow::Array> take() override { return array_of(builder_); }

 private:
  arrow::DoubleBuilder builder_;
};

class TextColumn final : public GatheredColumn {
 public:
  void add(const ColumnCells& cells) override {
    for (const std::int64_t value : cells.values()) {
      PARQUET_THROW_NOT_OK(value == ColumnCells::kNull ? builder_.AppendNull() : builder_.Append(cells.text(value)));
    }
  }
  std::shared_ptr<arrow::Array> take() override { return array_of(builder_); }

 private:
  arrow::StringBuilder builder_;
};

// Arrow gets it as a dictionary, and so need not look up the text of every row.
class NameColumn final : public GatheredColumn {
 public:
  void add(const ColumnCells& cells) override {
    std::vector<std::int32_t> indexes(cells.text_count());
    for (std::int64_t number = 0; number < std::ssize(indexes); ++number)
      indexes[number] = index_of(cells.text(number));
    append_converted<std::int32_t>(indexes_, cells, [&](std::int64_t number) { return indexes[number]; });
  }

  std::shared_ptr<arrow::Array> take() override {
    known_.clear();
    return std::make_shared<arrow::DictionaryArray>(arrow::dictionary(arrow::int32(), arrow::utf8()),
                                                    array_of(indexes_), array_of(names_));
  }

 private:
  std::int32_t index_of(std::string_view name) {
    const auto [known, is_new] = known_.try_emplace(std::string(name), static_cast<std::int32_t>(known_.size()));
    if (is_new) PARQUET_THROW_NOT_OK(names_.Append(name));
    return known->second;
  }

  std::unordered_map<std::string, std::int32_t> known_;
  arrow::StringBuilder names_;
  arrow::Int32Builder indexes_;
};

std::unique_ptr<GatheredColumn> gathered_column(CellType type) {
  if (type == CellType::integer) return std::make_unique<NumberColumn<arrow::Int64Builder>>();
  if (type == CellType::small_integer) return std::make_unique<NumberColumn<arrow::Int16Builder>>();
  if (type == CellType::truth) return std::make_unique<NumberColumn<arrow::BooleanBuilder, std::uint8_t>>();
  if (type == CellType::decimal) return std::make_unique<DecimalColumn>();
  if (type == CellType::name) return std::make_unique<NameColumn>();
  return std::make_unique<TextColumn>();
}

// The least and greatest value of a row group help an engine to skip it, but only where values come in order.
std::shared_ptr<parquet::WriterProperties> properties_for(const std::vector<ColumnHead>& columns) {
  parquet::WriterProperties::Builder properties;
  properties.compression(parquet::Compression::ZSTD)->disable_statistics()->enable_statistics(columns[0].name);
  properties.disable_write_page_index()->set_size_statistics_level(parquet::SizeStatisticsLevel::None);
  for (const auto& [name, type] : columns) {
    if (type == CellType::text) properties.disable_dictionary(name);
  }
  return properties.build();
}

class ArrowWriter final : public ParquetWriter {
 public:
  ArrowWriter(const std::vector<ColumnHead>& columns, Sink sink) : sink_(std::move(sink)) {
    arrow::FieldVector fields;
    for (const auto& [name, type] : columns) {
      columns_.push_back(gathered_column(type));
      fields.push_back(arrow::field(name, columns_.back()->take()->type()));
    }
    schema_ = arrow::schema(fields);
    const auto on_all_cores = parquet::ArrowWriterProperties::Builder().set_use_threads(true)->build();
    PARQUET_ASSIGN_OR_THROW(file_, parquet::arrow::FileWriter::Open(*schema_, arrow::default_memory_pool(), spool_,
                                                                    properties_for(columns), on_all_cores));
  }

  void add(const TableRows& rows) override {
    for (std::size_t column = 0; column < rows.size(); ++column) {
      columns_[column]->add(rows[column]);
      text_bytes_ += rows[column].text_bytes();
    }
    rows_ += std::ssize(rows[0].values());
    if (rows_ >= kRowGroupRows || text_bytes_ >= kRowGroupTextBytes) write_row_group();
  }

  void finish() override {
    if (rows_ > 0) write_row_group();
    PARQUET_THROW_NOT_OK(file_->Close());
    spool_->drain(sink_);
  }

 private:
  void write_row_group() {
    arrow::ArrayVector arrays;
    for (const auto& column : columns_) arrays.push_back(column->take());
    PARQUET_THROW_NOT_OK(file_->NewBufferedRowGroup());
    PARQUET_THROW_NOT_OK(file_->WriteRecordBatch(*arrow::RecordBatch::Make(schema_, rows_, arrays)));
    rows_ = 0;
    text_bytes_ = 0;
    spool_->drain(sink_);
  }

  Sink sink_;
  std::shared_ptr<Spool> spool_ = std::make_shared<Spool>();
  std::shared_ptr<arrow::Schema> schema_;
  std::unique_ptr<parquet::arrow::FileWriter> file_;
  std::vector<std::unique_ptr<GatheredColumn>> columns_;
  std::int64_t rows_ = 0;
  std::size_t text_bytes_ = 0;
};

}  // namespace

void require_parquet(std::string_view /*alternative*/) {}

std::unique_ptr<ParquetWriter> ParquetWriter::create(const std::vector<ColumnHead>& columns, const Sink& sink) {
  return std::make_unique<ArrowWriter>(columns, sink);
}

}  // namespace pitlog
