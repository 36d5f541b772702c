#include "pitlog/export/cells.h"

#include <fmt/format.h>

#include <cassert>

#include "pitlog/records/formats/csv_cells.h"

namespace pitlog {
namespace {

// Each text of a column as CSV has it. Most are written in many rows.
std::vector<std::string> quoted_texts(const ColumnCells& cells) {
  std::vector<std::string> quoted(cells.text_count());
  for (std::int64_t number = 0; number < std::ssize(quoted); ++number) {
    const std::string_view text = cells.text(number);
    append_text_cell(quoted[number], text, /*guarded=*/text.empty());
  }
  return quoted;
}

void append_value(std::string& out, CellType type, std::int64_t value, const std::vector<std::string>& quoted) {
  if (value == ColumnCells::kNull) return;
  if (is_given_as_text(type)) {
    out += quoted[value];
  } else if (type == CellType::truth) {
    out += value != 0 ? "true" : "false";
  } else {
    const fmt::format_int digits(value);
    out.append(digits.data(), digits.size());
  }
}

}  // namespace

void ColumnCells::thin_out(const std::vector<bool>& is_kept) {
  const std::size_t first = values_.size() - is_kept.size();
  std::size_t size = first;
  for (std::size_t i = 0; i < is_kept.size(); ++i) {
    if (is_kept[i]) values_[size++] = values_[first + i];
  }
  values_.resize(size);
}

void ColumnCells::clear() {
  values_.clear();
  texts_.clear();
  starts_.resize(1);
  names_.clear();
}

std::int64_t ColumnCells::number_of(std::string_view text) {
  assert(is_given_as_text(type_));
  if (type_ != CellType::name) return keep(text);
  std::uint16_t& recent =
      recent_[text.empty() ? 0 : static_cast<unsigned char>(text.back() + text.front() / 2) % recent_.size()];
  if (recent < text_count() && this->text(recent) == text) return recent;
  const std::int64_t number = number_of_name(text);
  recent = static_cast<std::uint16_t>(number);
  return number;
}

std::int64_t ColumnCells::number_of_name(std::string_view name) {
  const auto [known, is_new] = names_.try_emplace(std::string(name));
  if (is_new) known->second = keep(name);
  return known->second;
}

std::int64_t ColumnCells::keep(std::string_view text) {
  texts_ += text;
  starts_.push_back(texts_.size());
  return static_cast<std::int64_t>(text_count()) - 1;
}

TableRows no_rows(const std::vector<ColumnHead>& columns) {
  TableRows rows;
  for (const ColumnHead& column : columns) rows.emplace_back(column.type);
  return rows;
}

void append_csv_header(std::string& out, const std::vector<ColumnHead>& columns) {
  for (const ColumnHead& column : columns) {
    append_text_cell(out, column.name, /*guarded=*/false);
    out += ',';
  }
  out.back() = '\n';
}

void append_csv_rows(std::string& out, const TableRows& rows) {
  std::vector<std::vector<std::string>> quoted;
  for (const ColumnCells& cells : rows) quoted.push_back(quoted_texts(cells));
  for (std::size_t row = 0; row < rows[0].values().size(); ++row) {
    for (std::size_t column = 0; column < rows.size(); ++column) {
      append_value(out, rows[column].type(), rows[column].values()[row], quoted[column]);
      out += ',';
    }
    out.back() = '\n';
  }
}

}  // namespace pitlog
