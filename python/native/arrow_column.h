// Columns laid out as Arrow's C data interface has them, so that an engine takes them with no copy.
#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace pitlog::python {

// The members of these two are fixed by https://arrow.apache.org/docs/format/CDataInterface.html.

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::int64_t n_buffers;
  std::int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

/// A table is a column too: a structure, whose children are its columns.
class ArrowColumn {
 public:
  enum class Type { boolean, int8, int16, int32, int64, float32, text, list, map, structure };

  ArrowColumn(std::string name, Type type, std::vector<ArrowColumn> children = {});
  static ArrowColumn list(std::string name, Type item);
  static ArrowColumn map(std::string name, Type key, Type value);

  [[nodiscard]] std::int64_t size() const { return size_; }
  ArrowColumn& child(std::size_t index = 0) { return children_[index]; }

  template <class Number>
  requires std::is_arithmetic_v<Number>
  void add(Number number) { add_numbers(&number, 1); }
  template <class Number>
  void add_numbers(const Number* numbers, std::size_t count) {
    assert(sizeof(Number) == bytes_of_number());
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(numbers);
    data_.insert(data_.end(), bytes, bytes + count * sizeof(Number));
    size_ += static_cast<std::int64_t>(count);
  }
  void add(bool truth);
  void add(std::string_view text);
  void add_null();
  /// A row of a list, a map or a structure is what its children have been given since the row before.
  void end_row();
  /// Adds to each number of a column of int64.
  void increase(std::int64_t amount);

  void export_schema(ArrowSchema& schema) const;
  /// The array takes the column's memory.
  void export_array(ArrowArray& array) &&;

 private:
  [[nodiscard]] std::size_t bytes_of_number() const;
  [[nodiscard]] bool has_offsets() const { return type_ == Type::text || type_ == Type::list || type_ == Type::map; }
  void add_offset(std::int64_t end);

  std::string name_;
  Type type_;
  bool is_nullable_ = true;
  std::vector<ArrowColumn> children_;
  std::int64_t size_ = 0;
  std::int64_t nulls_ = 0;
  std::vector<std::uint8_t> validity_;  // a bit a row, up to the last null
  std::vector<std::int32_t> offsets_{0};
  std::vector<std::uint8_t> data_;
};

}  // namespace pitlog::python
