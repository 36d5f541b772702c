#include "pitlog/store/index/selections.h"

#include <optional>
#include <vector>

#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog::index {

bool select_from(const Connection& sql, PageReader& reader, std::span<const Stretch> stretches, const Filter& filter,
                 const BatchNeeds& needs, const SelectionSteps& steps) {
  constexpr int kMostSelectingThreads = 8;  // a slot may hold 20 MB
  constexpr std::size_t kGamesForThreads = 50'000;
  if (stretches.empty()) return true;
  struct Slot {
    std::size_t stretch = 0;
    std::optional<Selection> selection;
  };
  const FilterBounds bounds(sql, filter);
  std::size_t all_games = 0;
  for (const Stretch& stretch : stretches) all_games += stretch.games;
  const bool is_worth_threads = stretches.size() > 1 && all_games >= kGamesForThreads;
  const int threads = is_worth_threads ? std::min(needs.threads(), kMostSelectingThreads) : 1;
  std::vector<Slot> slots(slot_count(threads));
  Progress progress(say("reading"), say("games"));
  std::size_t next = 0;
  std::uint64_t games = 0;
  bool goes_on = true;
  OrderedSteps ordered;
  ordered.fill = [&](std::size_t slot) {
    if (next == stretches.size()) return false;
    slots[slot].stretch = next;
    slots[slot].selection.emplace(sql, reader, stretches[next], filter, bounds, needs);
    ++next;
    return true;
  };
  ordered.work = [&](std::size_t slot) {
    std::optional<Selection>& selection = slots[slot].selection;
    selection->select();
    steps.work(*selection, slots[slot].stretch, slot);
    selection.reset();
  };
  ordered.deliver = [&](std::size_t slot) {
    games += stretches[slots[slot].stretch].games;
    progress.update(games, static_cast<double>(games) / static_cast<double>(all_games));
    goes_on = steps.deliver(slot);
    return goes_on;
  };
  run_in_order(threads, ordered);
  return goes_on;
}

}  // namespace pitlog::index
