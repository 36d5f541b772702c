#include "pitlog/identity/shards.h"

#include <utility>

#include "pitlog/identity/matching.h"
#include "pitlog/store/lasting_ids.h"

namespace pitlog {

std::vector<std::size_t> ShardJudge::add(Outlines shard) {
  Database::Transaction transaction(seen_);
  HeldLog log;
  log.outlines = std::move(shard);
  log.source.repeats = repeats_itself(log.outlines.records);
  Matches matches = match_log(seen_.sql(), log, {}, Leaning::other_log);
  // Any game will do for these until the records that they repeat have theirs.
  for (const auto& [position, first] : matches.repeated_ids) matches.games[position] = next_game_;

  std::vector<std::size_t> known;
  std::vector<LastingId> new_ids;
  for (std::size_t position = 0; position < matches.games.size(); ++position) {
    if (matches.games[position] != kNoGame) {
      known.push_back(position);
      continue;
    }
    matches.games[position] = next_game_ + std::ssize(new_ids);
    new_ids.push_back(log.outlines.id(position));
  }
  for (const auto& [position, first] : matches.repeated_ids) matches.games[position] = matches.games[first];
  give_ids(seen_.sql(), next_game_, new_ids);
  next_game_ += std::ssize(new_ids);
  extend_source(seen_.sql(), log.source, log.outlines.records, matches.games);
  transaction.commit();
  return known;
}

}  // namespace pitlog
