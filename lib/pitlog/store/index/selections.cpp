#include "pitlog/store/index/selections.h"

#include <optional>
#include <vector>

#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog::index {

bool select_from(const Connection& sql, PageReader& reader, std::span<const Part> parts, const Filter& filter,
                 const BatchNeeds& needs, const SelectionSteps& steps) {
  constexpr int kMostSelectingThreads = 8;  // a slot may hold 20 MB
  if (parts.empty()) return true;
  struct Slot {
    std::size_t part = 0;
    std::optional<Selection> selection;
  };
  const FilterBounds bounds(sql, filter);
  const int threads = parts.size() > 1 ? std::min(thread_count(0), kMostSelectingThreads) : 1;
  std::vector<Slot> slots(slot_count(threads));
  Progress progress(say("reading"), say("games"));
  std::size_t next = 0;
  std::uint64_t games = 0;
  bool goes_on = true;
  OrderedSteps ordered;
  ordered.fill = [&](std::size_t slot) {
    if (next == parts.size()) return false;
    slots[slot].part = next;
    slots[slot].selection.emplace(sql, reader, parts[next], filter, bounds, needs);
    ++next;
    return true;
  };
  ordered.work = [&](std::size_t slot) {
    std::optional<Selection>& selection = slots[slot].selection;
    selection->select();
    steps.work(*selection, slots[slot].part, slot);
    selection.reset();
  };
  ordered.deliver = [&](std::size_t slot) {
    games += parts[slots[slot].part].header.games;
    progress.update(games, static_cast<double>(slots[slot].part + 1) / static_cast<double>(parts.size()));
    goes_on = steps.deliver(slot);
    return goes_on;
  };
  run_in_order(threads, ordered);
  return goes_on;
}

}  // namespace pitlog::index
