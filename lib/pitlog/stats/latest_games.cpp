#include "pitlog/stats/latest_games.h"

#include <algorithm>

#include "pitlog/store/batch_scan.h"
#include "pitlog/store/position_search.h"

namespace pitlog {
namespace {

// A Sum for `sum_batches`.
struct LatestSoFar {
  const LatestGamesQuestion* question;
  LatestGames found = {};

  void add(const ColumnBatch& batch) {
    found.total += batch.size;
    take(batch.columns[GameColumn::id]);
  }
  void merge(LatestSoFar&& other) {
    found.total += other.found.total;
    take(other.found.ids);
  }
  void take(const std::vector<std::int64_t>& ids) {
    found.ids.insert(found.ids.end(), ids.begin(), ids.end());
    keep_greatest_ids(found.ids, question->count);
  }
};

}  // namespace

LatestGames latest_games(const Connection& sql, const LatestGamesQuestion& question) {
  if (!question.reached) return sum_batches(sql, question.filter, {{GameColumn::id}}, LatestSoFar{&question}).found;
  PositionSearch search(sql, question.filter);
  const std::vector<Visits> visits = search.find({*question.reached});
  LatestGames found;
  for (const auto& [move, tally] : visits[0].by_move) found.total += tally.games();
  const std::size_t count = std::min<std::uint64_t>(question.count, found.total);
  if (count > 0) found.ids = search.find_latest(*question.reached, count);
  return found;
}

}  // namespace pitlog
