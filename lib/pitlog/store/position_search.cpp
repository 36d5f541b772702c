#include "pitlog/store/position_search.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <iterator>
#include <utility>

#include "pitlog/store/index/selections.h"
#include "pitlog/store/names.h"
#include "pitlog/store/row_search.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/store/scan.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr std::size_t kBlocksAtOnce = 8;
constexpr std::size_t kTargetsForWholeFilters = 32;
constexpr std::size_t kBlocksForThreads = 24;  // fewer are replayed sooner than threads start

struct BlockToReplay {
  const index::PartReader* part;
  std::uint32_t index;
  std::size_t target;
};

// On all cores.
void replay_blocks(std::span<const BlockToReplay> blocks, std::span<const Position> targets, bool want_ids,
                   std::span<Visits> answers) {
  struct Slot {
    std::span<const BlockToReplay> blocks;
    std::array<index::PaddedBytes, kBlocksAtOnce> bytes;
    std::array<Visits, kBlocksAtOnce> visits;
  };
  const int threads = blocks.size() > kBlocksForThreads ? thread_count(0) : 1;
  std::vector<Slot> slots(slot_count(threads));
  std::span<const BlockToReplay> unread = blocks;
  std::size_t done = 0;
  Progress progress(say("searching"), say("blocks"));
  OrderedSteps steps;
  steps.fill = [&](std::size_t index) {
    Slot& slot = slots[index];
    slot.blocks = unread.first(std::min(kBlocksAtOnce, unread.size()));
    unread = unread.subspan(slot.blocks.size());
    for (std::size_t i = 0; i < slot.blocks.size(); ++i) {
      slot.bytes.at(i) = slot.blocks[i].part->read_block(slot.blocks[i].index);
    }
    return !slot.blocks.empty();
  };
  steps.work = [&](std::size_t index) {
    Slot& slot = slots[index];
    for (std::size_t i = 0; i < slot.blocks.size(); ++i) {
      const BlockToReplay& block = slot.blocks[i];
      block.part->replay_block(block.index, slot.bytes.at(i), targets[block.target], want_ids, slot.visits.at(i));
    }
  };
  steps.deliver = [&](std::size_t index) {
    Slot& slot = slots[index];
    for (std::size_t i = 0; i < slot.blocks.size(); ++i) {
      answers[slot.blocks[i].target] += std::exchange(slot.visits.at(i), {});
    }
    done += slot.blocks.size();
    progress.update(done, static_cast<double>(done) / static_cast<double>(blocks.size()));
    return true;
  };
  run_in_order(threads, steps);
}

// `filter`, for the ids from the first game that may have imposed plies to the last.
Filter among_games_with_openings(const Connection& sql, Filter filter) {
  // The condition is that of the index game_with_opening, to the letter.
  Statement ends = sql.query(R"(SELECT min(id), max(id) FROM game WHERE instr(tags, '"OpeningPlies"'))");
  ends.step();
  IdRange range{ends.integer(0), ends.integer(1)};     // no game has the id 0, which NULL gives
  if (filter.distinct) range.first = IdRange().first;  // an earlier game may be the one that counts
  std::vector<IdRange> ranges;
  for (const IdRange& listed : filter.ids ? filter.ids->ranges() : std::vector{range}) {
    const IdRange both{std::max(listed.first, range.first), std::min(listed.last, range.last)};
    if (both.first <= both.last) ranges.push_back(both);
  }
  filter.ids = IdRanges::of_ranges(std::move(ranges));
  return filter;
}

}  // namespace

PositionSearch::PositionSearch(const Connection& sql, const Filter& filter)
    : sql_(sql), filter_(filter), pages_(sql), coverage_(sql, pages_, filter), rows_(sql, coverage_.rows) {}

std::vector<RuleSet> PositionSearch::rule_sets() {
  if (filter_.rules) return {*filter_.rules};
  const auto stored = load_rule_sets(sql_);
  // The query that follows will go through the games anyway, and find out if there are none.
  if (stored.size() == 1 && filter_.is_narrow()) return {stored.begin()->second};
  std::vector<RuleSet> used;
  for (const auto& [id, rules] : stored) {
    if (has_games(rules)) used.push_back(rules);
  }
  return used;
}

Filter PositionSearch::narrowed_to(const RuleSet& rules) {
  if (coverage_.parts.empty()) return rows_.only(rules);
  Filter filter = filter_;
  filter.rules = rules;
  return filter;
}

bool PositionSearch::has_games(const RuleSet& rules) {
  std::vector<index::Stretch> doubtful;
  for (const index::Part& part : coverage_.parts) {
    if (part.rules != rules) continue;
    if (!filter_.is_narrow() && part.header.games > part.patched.size()) return true;
    doubtful.push_back(index::Stretch::all_of(part));
  }
  std::vector<std::uint8_t> found(slot_count(thread_count(0)));
  index::SelectionSteps steps;
  steps.work = [&](const index::Selection& selection, std::size_t /*stretch*/, std::size_t slot) {
    found[slot] = std::ranges::count(selection.passes(), 1) > 0 ? 1 : 0;
  };
  steps.deliver = [&](std::size_t slot) { return found[slot] == 0; };
  const bool has_none_in_parts = index::select_from(sql_, pages_, doubtful, filter_, {}, steps);
  return !has_none_in_parts || GameScan(sql_, rows_.only(rules), 0).next();
}

void PositionSearch::locate(const RuleSet& rules) {
  assert(!filter_.rules || filter_.rules == rules);
  if (located_ == rules) return;
  located_ = rules;
  readers_.clear();
  parts_.clear();
  std::ranges::copy_if(coverage_.parts, std::back_inserter(parts_),
                       [&](const auto& part) { return part.rules == rules; });
  for (const index::Part& part : parts_) {
    readers_.emplace_back(sql_, pages_, part, filter_.is_narrow() || !part.patched.empty());
  }
}

void PositionSearch::judge(std::span<index::PartReader> parts, std::span<const index::Leads> leads) {
  std::vector<index::Stretch> stretches;
  std::vector<index::PartReader*> their_parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::ranges::copy(parts[i].unjudged(leads[i]), std::back_inserter(stretches));
    their_parts.resize(stretches.size(), &parts[i]);
  }
  const auto narrow = [&](const index::Selection& selection, std::size_t stretch, std::size_t /*slot*/) {
    their_parts[stretch]->narrow_to(selection);
  };
  index::select_from(sql_, pages_, stretches, filter_, {{GameColumn::outcome, GameColumn::rating}}, {.work = narrow});
}

void PositionSearch::search_index(std::span<index::PartReader> parts, std::span<const Position> targets, bool want_ids,
                                  std::span<Visits> answers) {
  std::vector<BlockToReplay> blocks;
  for (std::size_t target = 0; target < targets.size(); ++target) {
    throw_if_interrupted();
    std::vector<index::Leads> leads;
    for (const index::PartReader& part : parts) leads.push_back(part.find_leads(targets[target], want_ids));
    judge(parts, leads);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (const std::uint32_t block : parts[i].count(leads[i], want_ids, answers[target])) {
        blocks.push_back({&parts[i], block, target});
      }
    }
  }
  replay_blocks(blocks, targets, want_ids, answers);
}

void PositionSearch::search_rows(const std::vector<Position>& targets, bool want_ids, std::vector<Visits>& answers) {
  GameScan scan(sql_, rows_.only(targets[0].rules()), GameScan::kMoves | GameScan::kScore | GameScan::kTags);
  RowSearch(sql_, targets, want_ids, answers).run(scan);
}

std::vector<Visits> PositionSearch::find(const std::vector<Position>& targets, bool want_ids) {
  std::vector<Visits> answers(targets.size());
  if (targets.empty()) return answers;
  locate(targets[0].rules());
  if (targets.size() < kTargetsForWholeFilters) {
    search_index(readers_, targets, want_ids, answers);
  } else {
    for (index::PartReader& part : readers_) {
      part.filters().load();
      search_index({&part, 1}, targets, want_ids, answers);
      part.filters().unload();
    }
  }
  search_rows(targets, want_ids, answers);
  return answers;
}

std::vector<Visits> PositionSearch::find_imposed(const std::vector<Position>& targets) {
  std::vector<Visits> answers(targets.size());
  if (targets.empty()) return answers;
  if (!with_openings_) with_openings_.emplace(sql_, among_games_with_openings(sql_, filter_));
  GameScan scan(sql_, with_openings_->only(targets[0].rules()), GameScan::kMoves | GameScan::kScore | GameScan::kTags);
  RowSearch(sql_, targets, /*want_ids=*/false, answers).run_through_imposed_plies(scan);
  return answers;
}

std::vector<std::int64_t> PositionSearch::find_latest(const Position& target, std::size_t count) {
  locate(target.rules());
  std::vector<Visits> answers(1);
  std::vector<std::int64_t>& ids = answers[0].ids;
  for (std::size_t part = readers_.size(); part > 0 && ids.size() < count; --part) {
    search_index(std::span(readers_).subspan(part - 1, 1), {&target, 1}, /*want_ids=*/true, answers);
  }
  search_rows({target}, /*want_ids=*/true, answers);  // their ids may lie anywhere
  keep_greatest_ids(ids, count);
  return std::move(ids);
}

}  // namespace pitlog
