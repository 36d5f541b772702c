#include "pitlog/store/index/appender.h"

#include <utility>

#include "pitlog/support/interrupt.h"
#include "pitlog/support/threads.h"

namespace pitlog::index {

Appender::Appender(const Connection& sql, int threads, Sizes sizes)
    : sql_(sql),
      threads_(thread_count(threads)),
      sizes_(sizes),
      last_id_(*sql.number("SELECT max(coalesce((SELECT max(id) FROM game), 0), "
                           "coalesce((SELECT max(last_game_id) FROM index_segment), 0))")) {}

void Appender::add(const RuleSet& rules, const StoredGame& game) {
  // A segment that was edited by hand may claim ids that are still to come. Then index nothing more.
  if (game.id <= last_id_) {
    gathering_ = {};
    last_id_ = IdRange().last;
    return;
  }
  last_id_ = game.id;

  gathering_.add(sql_, rules, game);
  if (gathering_.games < sizes_.largest_segment && gathering_.letters < Segment::kMostLetters) return;
  store_built();
  auto build = [segment = std::exchange(gathering_, {})]() mutable {
    segment.build(1);
    return std::move(segment);
  };
  building_ = std::async(launch(), as_part_of_this_work(std::move(build)));
}

void Appender::store_built() {
  if (building_.valid()) building_.get().store(sql_);
}

void Appender::finish(const std::function<void()>& meanwhile) {
  // A short run is left to `update`, which may join it to the segment before.
  const bool long_enough = gathering_.games >= sizes_.largest_segment / 4;
  std::future<void> last;
  if (long_enough) last = std::async(launch(), as_part_of_this_work([&] { gathering_.build(threads_); }));
  store_built();
  meanwhile();
  if (long_enough) {
    last.get();
    gathering_.store(sql_);
  }
  gathering_ = {};
}

}  // namespace pitlog::index
