// Keeps the position index up with the games.
//
// A segment covers a range of ids and never changes. New games wait unindexed until there are enough for a segment,
// and small segments at the end are merged, so the cost of adding games does not grow with the database.
#pragma once

#include <vector>

#include "pitlog/store/scan.h"

namespace pitlog::index {

struct Sizes {
  std::size_t smallest_segment = 4096;  ///< fewer games than this are replayed in about a millisecond
  std::size_t largest_segment = std::size_t{1} << 18;
};

/// Within a transaction. A faulty game gets a warning, and its stretch of games is left uncovered.
void update(const Connection& sql, int threads = 0, Sizes sizes = {});

/// The ranges of ids that no segment covers. The last is open-ended.
std::vector<IdRange> uncovered(const Connection& sql);

/// Builds each segment anew and compares. Returns a line for each that differs.
std::vector<std::string> verify(const Connection& sql);

/// Within a transaction.
void discard(const Connection& sql);

}  // namespace pitlog::index
