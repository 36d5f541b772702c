#include "pitlog/store/census.h"

#include <algorithm>

#include "pitlog/store/column_batch.h"

namespace pitlog {
namespace {

// The values are small and not negative.
Histogram histogram_of(const std::vector<std::int64_t>& column) {
  if (column.empty()) return {};
  std::vector<std::uint64_t> counts(static_cast<std::size_t>(std::ranges::max(column)) + 1);
  for (const std::int64_t value : column) ++counts[value];
  Histogram histogram;
  for (std::size_t value = 0; value < counts.size(); ++value) {
    if (counts[value] != 0) histogram[static_cast<int>(value)] = counts[value];
  }
  return histogram;
}

}  // namespace

Census Census::of(const ColumnBatch& batch) {
  Census census;
  census.outcomes = histogram_of(batch.columns[GameColumn::outcome]);
  census.lengths = histogram_of(batch.columns[GameColumn::plies]);
  for (std::size_t game = 0; game < batch.size; ++game) {
    if (const std::int64_t place = batch.columns[GameColumn::termination][game]; place != 0) {
      ++census.terminations[static_cast<int>(place)];
    } else if (batch.columns[GameColumn::played_out][game] != 0) {
      ++census.played_out;
    } else if (batch.outcome(game).result() == Result::unfinished) {
      ++census.unfinished;
    } else {
      ++census.unexplained;
    }
  }
  return census;
}

}  // namespace pitlog
