// Records as a table with a game a row.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <unordered_map>
#include "pitlog/records/notation.h"
#include "pitlog/records/record.h"

namespace pitlog {

/// A header must name every column before the first row, so each record is shown to `survey` first.
class CsvWriter {
 public:
  struct Style {
    Notation notation = Notation::pits;
    /// A byte order mark, and cells that a spreadsheet neither runs nor turns into dates.
    bool for_spreadsheets = true;
  };

  explicit CsvWriter(Style style) : style_(style) {}

  /// Both throw Error if the records have more kinds of tag than a table can have columns.
  void survey(const Record& record);
  void merge(const CsvWriter& later);

  void write_header(std::string& out) const;
  void write(std::string& out, const Record& record) const;

 private:
  void add_tag(const std::string& name);
  void append_text(std::string& out, std::string_view text) const;
  void append_figures(std::string& out, std::string_view text) const;

  Style style_;
  std::array<bool, 7> used_{};  // for each optional column, whether any record has a value in it
  std::vector<std::string> tags_;
  std::unordered_map<std::string, std::size_t> places_;  // in `tags_`
};

}  // namespace pitlog
