#include "pitlog/store/index/segments.h"

#include <mutex>
#include <utility>

#include "pitlog/store/index/pages.h"
#include "pitlog/store/index/segment.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog::index {
namespace {

constexpr int kMostThreads = 4;  // each holds a segment, some 50 MB

std::size_t games_in(const Connection& sql, IdRange range, std::size_t most) {
  return static_cast<std::size_t>(*sql.number(
      "SELECT count(*) FROM (SELECT 1 FROM game WHERE id BETWEEN ? AND ? LIMIT ?)", range.first, range.last, most));
}

// Drops the last segments, so that their games are indexed again with the `games` new ones. As in a binary counter, a
// segment joins unless it is more than twice their number: after segments of 40,000, 12,000 and 5,000 games, 4,100 new
// ones take in the 5,000, then the 12,000 and then the 40,000.
void release_small_segments(const Connection& sql, std::size_t games, const Sizes& sizes) {
  for (;;) {
    const auto last =
        static_cast<std::size_t>(sql.number("SELECT games FROM index_segment ORDER BY first_game_id DESC").value_or(0));
    if (last == 0 || last > 2 * games || last + games > sizes.largest_segment) return;
    sql.run("DELETE FROM index_segment WHERE first_game_id = (SELECT max(first_game_id) FROM index_segment)");
    games += last;
  }
}

// Makes segments of all the games in `range`.
void cover(const Connection& sql, IdRange range, int threads, const Sizes& sizes) {
  std::vector<Segment> slots(slot_count(threads));
  std::mutex connection;
  const auto last_id = static_cast<double>(sql.number("SELECT max(id) FROM game").value_or(1));
  Progress progress(say("indexing"), say("games"));
  std::uint64_t done = 0;
  bool more = true;
  OrderedSteps steps;
  steps.fill = [&](std::size_t index) {
    const std::lock_guard lock(connection);
    Segment& segment = slots[index];
    if (more) segment.gather(sql, range, sizes.largest_segment, Segment::kMostLetters);
    more = segment.ids.last < range.last;
    if (more) range.first = segment.ids.last + 1;
    return segment.games > 0;
  };
  steps.work = [&](std::size_t index) { slots[index].build(1); };
  steps.deliver = [&](std::size_t index) {
    const std::lock_guard lock(connection);
    const Segment segment = std::exchange(slots[index], {});
    segment.store(sql);
    done += segment.games;
    const double ids_left = last_id - static_cast<double>(segment.ids.last);
    progress.update(done, static_cast<double>(done) / (ids_left + static_cast<double>(done)));
    return true;
  };
  run_in_order(threads, steps);
}

bool matches_stored_parts(const Connection& sql, const Segment& segment) {
  PageReader reader(sql);
  std::size_t parts = 0;
  Statement row =
      sql.query("SELECT first_page_id, pages, rule_set_id FROM index_part WHERE segment_id = ?", segment.ids.first);
  while (row.step()) {
    ++parts;
    const auto part = segment.parts.find(row.integer(2));
    if (part == segment.parts.end()) return false;
    const PaddedBytes stored = reader.read({row.integer(0), row.integer(1)}, 0, part->second.size());
    if (stored.view() != part->second) return false;
  }
  return parts == segment.parts.size();
}

}  // namespace

std::vector<IdRange> uncovered(const Connection& sql) {
  std::vector<IdRange> gaps(1);
  Statement row =
      sql.query("SELECT first_game_id, last_game_id FROM index_segment WHERE version = ? ORDER BY 1", kVersion);
  while (row.step()) {
    const IdRange covered{row.integer(0), row.integer(1)};
    if (covered.first < gaps.back().first || covered.last < covered.first || covered.last == IdRange().last) {
      sql.fail_on_damage(say("the segments of the position index overlap"));
    }
    if (covered.first > gaps.back().first) {
      gaps.back().last = covered.first - 1;
      gaps.emplace_back();
    }
    gaps.back().first = covered.last + 1;
  }
  return gaps;
}

void update(const Connection& sql, int threads, Sizes sizes) {
  sql.run("DELETE FROM index_segment WHERE version <> ?", kVersion);
  const std::size_t waiting = games_in(sql, uncovered(sql).back(), sizes.largest_segment);
  if (waiting >= sizes.smallest_segment) release_small_segments(sql, waiting, sizes);
  std::vector<IdRange> gaps = uncovered(sql);
  if (waiting < sizes.smallest_segment) gaps.pop_back();
  for (const IdRange gap : gaps) {
    try {
      if (games_in(sql, gap, 1) > 0) cover(sql, gap, std::min(thread_count(threads), kMostThreads), sizes);
    } catch (const FaultyGame& fault) {
      // One bad game must not keep others from being stored, or itself from being mended.
      notify(say("warning: {0}", fault.what()));
    }
  }
}

std::vector<std::string> verify(const Connection& sql) {
  std::vector<std::string> faults;
  Statement row = sql.query("SELECT first_game_id, last_game_id, games FROM index_segment WHERE version = ?", kVersion);
  while (row.step()) {
    const IdRange ids{row.integer(0), row.integer(1)};
    const std::int64_t games = row.integer(2);
    bool sound = false;
    try {
      Segment segment;
      segment.gather(sql, ids, SIZE_MAX, 4 * Segment::kMostLetters);
      segment.build(thread_count(0));
      sound = segment.ids.first == ids.first && static_cast<std::int64_t>(segment.games) == games &&
              matches_stored_parts(sql, segment);
    } catch (const DamagedDatabase&) {
      // Reported below; a faulty game is named by the check of the games.
    }
    if (!sound) faults.push_back(say("the position index does not match games {0} to {1}", ids.first, ids.last));
  }
  return faults;
}

void discard(const Connection& sql) {
  sql.execute("DELETE FROM index_page; DELETE FROM index_part; DELETE FROM index_segment; DELETE FROM index_patch");
}

}  // namespace pitlog::index
