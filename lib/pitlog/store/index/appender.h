// Indexes a long run of new games while it is being stored, on another core and without reading it back.
#pragma once

#include <functional>
#include <future>

#include "pitlog/store/index/segment.h"
#include "pitlog/store/index/segments.h"

namespace pitlog::index {

/// Within a transaction. What it leaves uncovered, `update` covers.
class Appender {
 public:
  Appender(const Connection& sql, int threads, Sizes sizes);

  /// A game that is being appended to the table.
  void add(const RuleSet& rules, const StoredGame& game);
  /// `meanwhile` runs on this thread while the last segment is built.
  void finish(const std::function<void()>& meanwhile);

 private:
  [[nodiscard]] std::launch launch() const { return threads_ > 1 ? std::launch::async : std::launch::deferred; }
  void store_built();

  const Connection& sql_;
  int threads_;
  Sizes sizes_;
  std::int64_t last_id_;  // of all that is in the table or in a segment
  Segment gathering_;
  std::future<Segment> building_;
};

}  // namespace pitlog::index
