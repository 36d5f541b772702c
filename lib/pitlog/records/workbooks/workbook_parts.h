// What the readers of the two kinds of workbook share. Each kind is a zip archive of XML files.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pitlog {

/// Its functions throw UnreadableLog.
class Archive {
 public:
  /// `bytes` outlives this.
  explicit Archive(std::string_view bytes);

  [[nodiscard]] bool has(const std::string& part) const;
  /// Names lose their prefixes, which each program chooses for itself: `table:table-row` is `table-row`.
  [[nodiscard]] pugi::xml_document xml(const std::string& part) const;

 private:
  std::unique_ptr<void, int (*)(void*)> zip_;
};

/// A sheet's cells as a person would have typed them.
class Grid {
 public:
  struct Place {
    std::uint32_t row;  ///< from 0, as is the column
    std::uint32_t column;
    friend bool operator<(const Place& a, const Place& b) {
      return std::pair(a.row, a.column) < std::pair(b.row, b.column);
    }
  };
  struct Cell {
    std::string text;
    bool is_error = false;  ///< then `is_spreadsheet_error` knows its text
  };
  /// For a formula that has failed, by its code.
  static Cell error(std::string_view code);

  static constexpr std::uint32_t kMostRows = 1 << 20;
  static constexpr std::uint32_t kMostColumns = 1 << 14;

  /// `used` counts the bytes that all the sheets of a workbook take.
  Grid(std::string name, std::size_t& used) : name_(std::move(name)), used_(&used) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::map<Place, Cell>& cells() const { return cells_; }

  bool is_hidden = false;

  /// Throws UnreadableLog past the limits, which a few repeated cells of a small file can reach.
  void set(Place place, const Cell& cell);
  /// A cell that is merged with those below it, such as an evening's date, holds for each of their rows that is not
  /// empty. What the merge hides is dropped. Call it once all cells are set.
  void merge(Place first, Place last);

 private:
  std::string name_;
  std::size_t* used_;
  std::map<Place, Cell> cells_;
};

/// As a spreadsheet shows it, to fifteen digits.
std::string number_text(double number);
/// "20:28:00". The hours go past 24, as they do for a score such as 40:32.
std::string duration_text(std::chrono::seconds time);

std::vector<Grid> read_xlsx(const Archive& archive, std::size_t& used);
std::vector<Grid> read_ods(const Archive& archive, std::size_t& used);

}  // namespace pitlog
