#include "pitlog/validate/marks.h"

#include <algorithm>
#include <map>

#include <set>
#include "pitlog/render/mistakes_view.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/store/aliases.h"
#include "pitlog/store/match_runs.h"
#include "pitlog/store/names.h"
#include "pitlog/store/records.h"
#include "pitlog/store/scan.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kExamplesInFeedback = 3;

// `filter`, narrowed to the latest tournament that has a game which passes it, if there is one: the games that its runs
// have between the players of the last.
Filter of_latest_tournament(const Connection& sql, Filter filter, const Aliases& aliases) {
  const auto games_in = [&](const MatchRun& run) {
    Filter own = games_of_run(run);
    own.event = filter.event;
    return own;
  };
  const std::vector<MatchRun> runs = all_match_runs(sql);
  const auto latest = std::find_if(runs.rbegin(), runs.rend(), [&](const MatchRun& run) {
    return !run.tournament.empty() && GameScan(sql, games_in(run), 0).next();
  });
  if (latest == runs.rend()) return filter;

  std::set<std::string> field;
  for (const MatchPlayer& player : latest->players) field.insert(aliases.stored_name(player.name));
  std::vector<std::int64_t> ids;
  for (const MatchRun& run : runs) {
    if (run.tournament != latest->tournament) continue;
    for_each_record(sql, games_in(run), [&](const Record& game, std::int64_t id) {
      if (field.contains(game.south) && field.contains(game.north)) ids.push_back(id);
      return true;
    });
  }
  std::ranges::sort(ids);
  return only_games(ids);
}

void add_game(Marks& marks, std::int64_t id, const Record& game, Side side) {
  marks.performance.add(game, {}, side);
  if (!fault_in(game) || game.result != win_for(opponent(side)) || marks.crashes.size() == kExamplesInFeedback) return;
  const std::string reason = MatchGame(game).reason;
  const auto has_reason = [&](const auto& crash) { return MatchGame(crash.second).reason == reason; };
  if (std::ranges::none_of(marks.crashes, has_reason)) marks.crashes.emplace_back(id, game);
}

void add_mistakes(std::map<std::string, Marks>& by_name, MistakeTable table) {
  for (PlayerMistakes& player : table.players) {
    if (player.game != table.players[0].game)
      throw Error(say("the graded games are of several kinds, and of no tournament; choose some with --event"));
    if (const auto marks = by_name.find(player.name); marks != by_name.end())
      marks->second.mistakes = std::move(player);
  }
  for (const auto& [names, counts] : table.alike) {
    if (by_name.contains(names[0])) by_name[names[0]].alike.push_back(names[1]);
    if (by_name.contains(names[1])) by_name[names[1]].alike.push_back(names[0]);
  }
  if (table.ungraded > 0) notify(remark_on_ungraded(table));
}

}  // namespace

std::vector<Marks> marks_of(const std::vector<std::string>& players, const Connection& sql, const Filter& wanted) {
  const Aliases aliases(sql);
  const Filter filter = of_latest_tournament(sql, wanted, aliases);
  std::map<std::string, Marks> by_name;
  std::vector<std::string> unknown;
  for (const std::string& name : players) {
    by_name[aliases.stored_name(name)].player = aliases.stored_name(name);
    if (!find_player(sql, name)) unknown.push_back(quote(name));
  }
  if (!unknown.empty()) {
    const std::string lack = say("{0} has no player {1}", sql.name(), list_in_words(unknown));
    if (unknown.size() == players.size()) throw Error(lack + say("; name each player as its folder"));
    notify(lack);
  }

  for_each_record(sql, filter, [&](const Record& game, std::int64_t id) {
    if (game.south == game.north || match_tags::has_earlier_version(game)) return true;
    if (by_name.contains(game.south)) add_game(by_name[game.south], id, game, Side::south);
    if (by_name.contains(game.north)) add_game(by_name[game.north], id, game, Side::north);
    return true;
  });
  add_mistakes(by_name, mistake_table(sql, filter, GameGroups(), kExamplesInFeedback));

  std::set<std::uint64_t> counts;
  for (const auto& [name, marks] : by_name) counts.insert(marks.performance.tally.finished());
  counts.erase(0);
  if (counts.size() > 1) {
    notify(
        say("The students have played from {0} to {1} games, so their points cannot be compared. Is the tournament "
            "finished?",
            *counts.begin(), *counts.rbegin()));
  }

  std::vector<Marks> marks;
  marks.reserve(players.size());
  for (const std::string& name : players) marks.push_back(by_name[aliases.stored_name(name)]);
  return marks;
}

}  // namespace pitlog
