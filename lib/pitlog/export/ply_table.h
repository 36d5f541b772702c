// The table with a ply a row, which CSV and Parquet share. docs/parquet.md describes its columns.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <unordered_set>
#include "pitlog/export/cells.h"
#include "pitlog/export/ply_survey.h"
#include "pitlog/records/notation.h"

namespace pitlog {

struct PlayedGame;

class PlyTable {
 public:
  /// Parquet has a row for each start. CSV has one only for what no other row can hold.
  enum class Layout { csv, parquet };

  PlyTable(const PlySurvey& survey, Layout layout, Notation notation);

  [[nodiscard]] std::vector<ColumnHead> columns() const;
  /// The game must have been in the survey. Any thread may call it.
  void add(const ExportedGame& game, TableRows& rows) const;

 private:
  using Fill = std::function<void(const PlayedGame&, ColumnCells&)>;
  struct Source {
    ColumnHead column;
    Fill fill;
  };

  void add_logged_columns(const PlySurvey& survey);
  void add_board_columns(int widest_row);
  void add_grade_columns();
  void add_logged(std::string name, CellType type, Fill fill);
  /// A name that a tag has taken gains an underscore.
  void add_derived(std::string name, CellType type, Fill fill);

  Layout layout_;
  Notation notation_;
  std::vector<Source> sources_;
  std::unordered_set<std::string> folded_names_;  // SQL does not tell names apart by their case
};

}  // namespace pitlog
