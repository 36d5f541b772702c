#include "pitlog/stats/contents.h"

#include <algorithm>
#include <functional>
#include <map>

#include "pitlog/store/batch_scan.h"
#include "pitlog/support/id_set.h"

namespace pitlog {
namespace {

struct PlayedRules {
  RuleSet rules;
  std::uint64_t games = 0;
};

// `query` gives ids and names.
std::vector<std::string> names_among(const Connection& sql, std::string_view query, const IdSet& ids) {
  std::vector<std::string> names;
  for (Statement row = sql.query(query); row.step();) {
    if (ids.contains(row.integer(0))) names.emplace_back(row.text(1));
  }
  return names;
}

std::vector<RuleSet> most_played_first(const std::map<std::int64_t, PlayedRules>& by_id) {
  std::vector<PlayedRules> played;
  played.reserve(by_id.size());
  for (const auto& [id, each] : by_id) played.push_back(each);
  std::ranges::stable_sort(played, std::greater<>(), &PlayedRules::games);
  std::vector<RuleSet> rule_sets(played.size());
  std::ranges::transform(played, rule_sets.begin(), &PlayedRules::rules);
  return rule_sets;
}

}  // namespace

bool Contents::is_of_a_club() const {
  constexpr std::uint64_t kMostGamesForEachPlayer = 500;
  return players.size() >= 2 && games <= kMostGamesForEachPlayer * players.size();
}

std::string Contents::only_event() const { return events.size() == 1 && !has_game_with_no_event ? events[0] : ""; }

Contents contents_of(const Connection& sql, const Filter& filter) {
  Contents contents;
  std::map<std::int64_t, PlayedRules> played;
  IdSet players;
  IdSet events;
  const auto take = [&](const ColumnBatch& batch) {
    contents.games += batch.size;
    played[batch.rule_set_id].rules = batch.rules;
    played[batch.rule_set_id].games += batch.size;
    for (const std::int64_t id : batch.columns[GameColumn::south]) players.insert(id);
    for (const std::int64_t id : batch.columns[GameColumn::north]) players.insert(id);
    for (const std::int64_t id : batch.columns[GameColumn::event]) events.insert(id);
    return true;
  };
  scan_batches(sql, filter, {{GameColumn::south, GameColumn::north, GameColumn::event}}, {.deliver = take});
  contents.rule_sets = most_played_first(played);
  contents.players = names_among(sql, "SELECT id, name FROM player ORDER BY name", players);
  contents.events = names_among(sql, "SELECT id, name FROM event ORDER BY name", events);
  contents.has_game_with_no_event = events.contains(0);
  return contents;
}

}  // namespace pitlog
