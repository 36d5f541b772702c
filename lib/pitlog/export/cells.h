// Rows of a table, held column by column, before they become CSV or Parquet.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace pitlog {

enum class CellType : std::uint8_t {
  integer,
  small_integer,  ///< fits into 16 bits
  truth,
  decimal,  ///< given as text, which CSV keeps as it is
  name,     ///< text that comes up again and again, and is kept once
  text,
};

constexpr bool is_given_as_text(CellType type) { return type >= CellType::decimal; }

struct ColumnHead {
  std::string name;
  CellType type;
};

/// One column of some rows.
class ColumnCells {
 public:
  static constexpr std::int64_t kNull = std::numeric_limits<std::int64_t>::min();

  explicit ColumnCells(CellType type) : type_(type) {}

  /// For an integer or a truth.
  void add(std::optional<std::int64_t> number) { values_.push_back(number.value_or(kNull)); }
  /// Empty text is NULL.
  void add(std::string_view text) { values_.push_back(text.empty() ? kNull : number_of(text)); }
  void add_empty_text() { values_.push_back(number_of("")); }
  /// Returns the new cells, in which numbers may be put.
  std::span<std::int64_t> add_nulls(std::size_t count) {
    values_.resize(values_.size() + count, kNull);
    return std::span(values_).last(count);
  }
  /// Adds the last cell so many more times.
  void repeat(std::size_t times) { values_.insert(values_.end(), times, std::int64_t{values_.back()}); }
  /// Of the last cells, one for each item of `is_kept`, removes those that are not.
  void thin_out(const std::vector<bool>& is_kept);
  void clear();

  [[nodiscard]] CellType type() const { return type_; }
  /// For each row kNull, its number, or the number of its text.
  [[nodiscard]] const std::vector<std::int64_t>& values() const { return values_; }
  [[nodiscard]] std::size_t text_count() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t text_bytes() const { return texts_.size(); }
  [[nodiscard]] std::string_view text(std::int64_t number) const {
    return std::string_view(texts_).substr(starts_[number], starts_[number + 1] - starts_[number]);
  }

 private:
  std::int64_t number_of(std::string_view text);
  std::int64_t number_of_name(std::string_view name);
  std::int64_t keep(std::string_view text);

  CellType type_;
  std::vector<std::int64_t> values_;
  std::string texts_;  // end to end
  std::vector<std::size_t> starts_{0};
  std::unordered_map<std::string, std::int64_t> names_;
  std::array<std::uint16_t, 16> recent_{};  // the number of the latest name that ended so: a guess, which is checked
};

/// The cells of each column.
using TableRows = std::vector<ColumnCells>;

TableRows no_rows(const std::vector<ColumnHead>& columns);

/// As CSV for programs.
void append_csv_header(std::string& out, const std::vector<ColumnHead>& columns);
void append_csv_rows(std::string& out, const TableRows& rows);

}  // namespace pitlog
