// Gathers games from rows that hold a ply each, be they those of a table or JSON objects.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pitlog/records/formats/csv_header.h"
#include "pitlog/support/digest.h"

namespace pitlog {

/// A cell that is not empty. Its column outlives the reader, and its text the record.
struct RowCell {
  const Column* column;
  Span value;
};
using Row = std::span<const RowCell>;

class PlyRows {
 public:
  explicit PlyRows(std::span<const Column> columns);

  /// With no ply numbers, only a list of the games seen can show that a game's rows are scattered.
  [[nodiscard]] bool must_see_all_games() const { return !numbers_plies_; }

  /// Notes the game that `row` is the first of.
  void begin_game(Row row);
  [[nodiscard]] bool starts_game(Row row) const;

  /// After `begin_game`, these fill a record that has been reset.
  void begin_record(RawRecord& record);
  void add(Row row, RawRecord& record);
  void end_record(RawRecord& record) const;

 private:
  struct Extra {
    const Column* column;
    std::size_t ply;
    Span value;
  };

  bool names_games_;
  bool numbers_plies_;
  std::string name_;  // of the game being read
  int first_ply_ = 1;
  std::size_t rows_ = 0;
  std::vector<Extra> extras_;
  DigestSet seen_;
};

}  // namespace pitlog
