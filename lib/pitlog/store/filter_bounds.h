// The parts of a filter that bound a column, with names turned into ids. Rows and the index are both judged by these.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pitlog/store/column_batch.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

struct ColumnBound {
  GameColumn column;
  std::int64_t least;
  std::int64_t most;

  [[nodiscard]] bool has(std::int64_t value) const { return least <= value && value <= most; }
};

/// A game with no rating is outside it. Throws Error if no rating is inside.
std::optional<ColumnBound> rating_bound(const Filter& filter);

struct FilterBounds {
  /// Throws Error if the filter has a name that the database lacks, or a shape that fits none of its boards.
  FilterBounds(const Connection& sql, const Filter& filter);

  /// A game must be within each of these.
  std::vector<ColumnBound> all;
  /// And within each of the first list, or each of the second: a player may have had either side.
  std::array<std::vector<ColumnBound>, 2> seatings;
  /// For each of those two, the result that the filter's outcome asks for.
  std::optional<std::array<Result, 2>> results;

 private:
  void add_players(const Connection& sql, const Filter& filter);
  void add_dates(const Filter& filter);
};

/// Whether a game with these peaks has as much of each as the filter asks.
bool has_enough(const Peaks& peaks, const Filter& filter);

}  // namespace pitlog
