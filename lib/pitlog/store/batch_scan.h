// Goes through the games that pass a filter in batches of columns, on all cores: from the index where it can, and
// otherwise from their rows.
#pragma once

#include <functional>
#include <vector>

#include "pitlog/store/column_batch.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/support/threads.h"

namespace pitlog {

/// Neither step may use the database. No batch is empty.
struct BatchSteps {
  /// On any thread, with a slot below `slot_count(thread_count(0))` that no other thread has meanwhile.
  std::function<void(const ColumnBatch&, std::size_t slot)> work = [](const ColumnBatch&, std::size_t) {};
  /// On the calling thread, in an order that does not depend on the threads. False to stop.
  std::function<bool(const ColumnBatch&)> deliver = [](const ColumnBatch&) { return true; };
};

/// Throws Error if the filter has a name that the database lacks.
void scan_batches(const Connection& sql, const Filter& filter, const BatchNeeds& needs, const BatchSteps& steps);

/// The sum of all the batches. A Sum has `add(const ColumnBatch&)` and `merge(Sum&&)`, whose order must not matter.
template <class Sum>
Sum sum_batches(const Connection& sql, const Filter& filter, const BatchNeeds& needs, Sum empty = {}) {
  std::vector<Sum> sums(slot_count(thread_count(0)), empty);
  scan_batches(sql, filter, needs,
               {.work = [&](const ColumnBatch& batch, std::size_t slot) { sums[slot].add(batch); }});
  for (Sum& sum : sums) empty.merge(std::move(sum));
  return empty;
}

/// Of the games that pass, rising.
std::vector<std::int64_t> ids_of_games(const Connection& sql, const Filter& filter);

}  // namespace pitlog
