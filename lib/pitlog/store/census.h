// How many of some games ended in each way, and had each length. A part of the index carries that of its games.
#pragma once

#include <array>
#include <cstdint>

#include "pitlog/store/game_events.h"

namespace pitlog {

struct ColumnBatch;

struct Census {
  Histogram outcomes;      ///< by the bits of a PackedOutcome
  Histogram lengths;       ///< in plies
  Histogram terminations;  ///< by their places in the batch's list, for the games that name one
  // The games that name none.
  std::uint64_t played_out = 0;
  std::uint64_t unfinished = 0;
  std::uint64_t unexplained = 0;

  static constexpr std::array kHistograms{&Census::outcomes, &Census::lengths, &Census::terminations};
  static constexpr std::array kCounts{&Census::played_out, &Census::unfinished, &Census::unexplained};

  /// The batch has kCensusColumns.
  static Census of(const ColumnBatch& batch);
};

}  // namespace pitlog
