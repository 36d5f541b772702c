#include "pitlog/games/kalah/solve/tablebase.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "pitlog/games/kalah/solve/block_builder.h"
#include "pitlog/solve/cache.h"
#include "pitlog/solve/mapped_table.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/large_array.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr int kLayoutVersion = 2;
constexpr std::size_t kWorthKeeping = std::size_t{1} << 17;     // a smaller level is built sooner than read
constexpr std::size_t kWorthAnnouncing = std::size_t{1} << 25;  // bytes to be built

std::uint64_t level_size(const RuleSet& rules, int seeds) { return ways_to_fill(2 * rules.pits(), seeds); }

// The seeds are shared among the pits of both rows and one more heap, of those that are out of play.
std::uint64_t positions_up_to(int pits, int seeds) { return ways_to_fill(2 * pits + 1, seeds); }

std::string level_name(const RuleSet& rules, int seeds) {
  return fmt::format("{}.{}", family_name(rules, kLayoutVersion), seeds);
}

// Both are used only while a Tablebase is made.
std::mutex levels_guard;
std::map<std::string, std::weak_ptr<const std::int8_t>> levels_in_use;

// Null if it has to be built.
std::shared_ptr<const std::int8_t> find_level(const RuleSet& rules, int seeds) {
  const std::string name = level_name(rules, seeds);
  auto level = levels_in_use[name].lock();
  if (!level && level_size(rules, seeds) >= kWorthKeeping) level = map_table(name, level_size(rules, seeds));
  levels_in_use[name] = level;
  return level;
}

}  // namespace

std::string family_name(const RuleSet& rules, int version) { return table_name(rules, version, {"seeds", "pie"}); }

int Tablebase::seeds_within(int pits, std::uint64_t bytes) {
  int seeds = 0;
  while (seeds < kMostSeeds && positions_up_to(pits, seeds + 1) <= bytes) ++seeds;
  return seeds;
}

Tablebase::Tablebase(const RuleSet& rules, int seeds, int most) : ranks_(rules.pits()) {
  assert(seeds <= most && most <= kMostSeeds && PackedKalah::knows(rules));
  const std::lock_guard lock(levels_guard);
  build_up_to(rules, seeds);
  for (int next = seeds + 1; next <= most; ++next) {
    Level level = find_level(rules, next);
    if (!level) break;
    append(std::move(level));
  }
}

void Tablebase::append(Level level) {
  const int total = seeds() + 1;
  const std::int8_t* next = level.get();
  for (int own = 0; own <= total; ++own) {
    blocks_.at(own).at(total - own) = next;
    next += ranks_.count(own) * ranks_.count(total - own);
  }
  levels_.push_back(std::move(level));
}

// From the fewest seeds up, since no move adds any. Each level is kept as soon as it is done.
void Tablebase::build_up_to(const RuleSet& rules, int seeds) {
  std::vector<Level> found;
  std::uint64_t missing = 0;
  for (int total = 0; total <= seeds; ++total) {
    found.push_back(find_level(rules, total));
    if (!found.back()) missing += level_size(rules, total);
  }
  if (missing >= kWorthAnnouncing) {
    notify(say("building {0} MB of endgames of up to {1} seeds, to keep in {2}", with_commas(missing >> 20), seeds,
               cache_folder()));
  }
  Progress progress(say("endgames of {0} seeds", seeds), say("positions"));
  std::uint64_t done = 0;
  bool cache_works = true;
  for (int total = 0; total <= seeds; ++total) {
    if (found[total]) {
      append(found[total]);
      continue;
    }
    const std::size_t size = level_size(rules, total);
    const auto memory = std::make_shared<LargeArray<std::int8_t>>(size);
    append(Level(memory, memory->items.data()));
    // The pairs of blocks are independent. The even splits are the largest, and go first.
    const int threads = size >= kWorthKeeping ? thread_count(0) : 1;
    for_each_parallel(threads, static_cast<std::size_t>(total / 2) + 1, [&](std::size_t job) {
      const int few = total / 2 - static_cast<int>(job);
      build_block_pair(rules, *this, few, total - few, memory->items);
    });
    levels_in_use[level_name(rules, total)] = levels_.back();
    if (cache_works && size >= kWorthKeeping) cache_works = keep_table(level_name(rules, total), memory->items);
    done += size;
    progress.update(done, static_cast<double>(done) / static_cast<double>(missing));
  }
}

}  // namespace pitlog
