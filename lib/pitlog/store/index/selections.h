// Selects from many stretches of the index, on all cores.
#pragma once

#include <functional>
#include <span>

#include "pitlog/store/index/selection.h"

namespace pitlog::index {

struct SelectionSteps {
  /// On any thread, with its place among `stretches`, and a slot below `slot_count(thread_count(0))` that no other
  /// thread has meanwhile.
  std::function<void(const Selection&, std::size_t stretch, std::size_t slot)> work;
  /// On the calling thread, in the order of the stretches. False to stop.
  std::function<bool(std::size_t slot)> deliver = [](std::size_t /*slot*/) { return true; };
};

/// Neither step may use `sql`. Returns false if it was stopped.
bool select_from(const Connection& sql, PageReader& reader, std::span<const Stretch> stretches, const Filter& filter,
                 const BatchNeeds& needs, const SelectionSteps& steps);

}  // namespace pitlog::index
