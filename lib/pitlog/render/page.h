// Headings, remarks and tables, written once and shown as text, Markdown, HTML or CSV.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/render/style.h"

namespace pitlog {

struct TableCell {
  std::string shown;    ///< for people: printable
  std::string raw;      ///< for CSV: already a cell
  std::string painted;  ///< `shown` with colours, if it has any

  static TableCell text(std::string_view text);
  /// Text of our own, such as a month, which a program is to get with no guard against spreadsheets.
  static TableCell word(const std::string& text) { return {text, text, {}}; }
  static TableCell count(std::uint64_t number);
  /// Empty if there is no number.
  static TableCell number(std::optional<double> number, int decimals, bool with_sign = false);
  static TableCell percent(std::optional<double> share);
};

struct TableColumn {
  enum Kind { text, number, picture, csv_only };  // a picture is left out of CSV
  std::string name;
  Kind kind = number;
};

struct Table {
  std::vector<TableColumn> columns;
  std::vector<std::vector<TableCell>> rows;
};

enum class PageFormat { text, markdown, html, csv };

/// CSV holds one table, so it has only the main ones, under one header.
class Page {
 public:
  Page(PageFormat format, Style style) : format_(format), style_(style) {}
  [[nodiscard]] const Style& style() const { return style_; }

  void heading(std::string_view text);
  void remark(std::string_view text);
  /// Lines that must stay as they are, such as a board.
  void picture(std::string_view lines);
  /// One line for a program, as it is.
  void line(std::string_view text) { out_.append(text).append("\n"); }
  void main_table(const Table& table);
  /// A table that CSV leaves out.
  void side_table(const Table& table);

  [[nodiscard]] const std::string& text() const { return out_; }

 private:
  void begin_block();
  void write_csv(const Table& table);
  void write_aligned(const Table& table, const std::vector<std::size_t>& columns);
  void write_markdown(const Table& table, const std::vector<std::size_t>& columns);
  void write_html(const Table& table, const std::vector<std::size_t>& columns);

  PageFormat format_;
  Style style_;
  std::string out_;
};

std::string repeat(std::string_view text, std::size_t times);

}  // namespace pitlog
