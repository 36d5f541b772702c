// Writes a table as a Parquet file, through Apache Arrow. Nothing else in pitlog sees Arrow's headers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pitlog {

struct ParquetColumn {
  enum Type { integer, truth, text };
  std::string name;
  Type type;
};

/// Takes the cells row by row, from left to right.
class ParquetWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// Throws Error if pitlog was built without Arrow. An exception from `sink` comes out of the call that caused it.
  static std::unique_ptr<ParquetWriter> create(const std::vector<ParquetColumn>& columns, const Sink& sink);
  virtual ~ParquetWriter() = default;

  /// For an integer or a truth.
  virtual void add_number(std::optional<std::int64_t> number) = 0;
  /// Empty text is NULL.
  virtual void add_text(std::string_view text) = 0;
  virtual void finish() = 0;
};

}  // namespace pitlog
