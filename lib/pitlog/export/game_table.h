// The table with a game a row, as Parquet has it. docs/parquet.md describes its columns.
#pragma once

#include <vector>

#include "pitlog/export/cells.h"
#include "pitlog/export/exported_game.h"
#include "pitlog/records/notation.h"

namespace pitlog {

class GameTable {
 public:
  explicit GameTable(Notation notation) : notation_(notation) {}

  static std::vector<ColumnHead> columns();
  /// Any thread may call it.
  void add(const ExportedGame& game, TableRows& rows) const;

 private:
  Notation notation_;
};

}  // namespace pitlog
