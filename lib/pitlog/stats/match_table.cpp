#include "pitlog/stats/match_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/stats/stored_match.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/names.h"
#include "pitlog/store/records.h"
#include "pitlog/store/subject.h"

namespace pitlog {
namespace {

void add_to_group(MatchGroup& group, const Record& game, const Grades& grades, Sides sides, bool is_new) {
  ++group.games;
  for (const Side side : {Side::south, Side::north}) {
    if (!sides.at(index_of(side))) continue;
    GroupPlayer& player = group.players[side == Side::south ? game.south : game.north];
    player.performance.add(game, grades, side);
    if (!is_new || game.result == Result::unfinished) continue;
    const double points = game.result == Result::draw ? 0.5 : static_cast<double>(game.result == win_for(side));
    player.points.add({1, points});
  }
}

void add_test(const Connection& sql, MatchGroup& group) {
  const MatchRun& run = *group.run;
  Filter own = games_of_run(run);
  try {
    own.player = player_name(sql, run.players.at(0).name);
    group.tested = score_stored_match(sql, own, Sprt::parse(run.sprt, run.sprt_model), /*pools=*/true);
  } catch (const DamagedDatabase&) {
    throw;
  } catch (const Error&) {
    // Its games are no longer those of two players. The view says that there is no verdict.
  }
}

void compare_versions(std::vector<MatchGroup>& groups) {
  std::map<std::string, const ClusterMean*> latest;
  for (MatchGroup& group : groups) {
    if (group.label.empty()) continue;
    for (auto& [name, player] : group.players) {
      const ClusterMean* before = std::exchange(latest[name], &player.points);
      if (before != nullptr) player.shift = shift_between(*before, player.points);
    }
  }
}

// By the high end of the score's interval, so that one lost game does not come before many.
double best_case_of(const MatchGroup& group) {
  const auto score = score_estimate(group.players.begin()->second.performance.tally, Side::south);
  return score ? score->high : 1;
}

}  // namespace

std::vector<MatchGroup> match_table(const Connection& sql, const Filter& filter, std::optional<GameGroups> groups) {
  std::map<std::int64_t, MatchRun> runs;
  for (MatchRun& run : all_match_runs(sql)) runs.emplace(run.source, std::move(run));
  Statement source(sql, "SELECT source_id FROM game WHERE id = ?");
  const auto run_of = [&](std::int64_t game) -> const MatchRun* {
    const auto found = groups || !source.with(game).step() ? runs.end() : runs.find(source.integer(0));
    return found == runs.end() ? nullptr : &found->second;
  };

  std::vector<MatchGroup> table;
  std::map<std::pair<const MatchRun*, std::string>, std::size_t> places;
  const Subject subject(sql, filter);
  GradedGames graded(sql);
  DigestSet seen;
  for_each_record(sql, filter, [&](const Record& game, std::int64_t id) {
    const MatchRun* run = run_of(id);
    const std::string label = groups ? groups->label_of(game) : "";
    const auto [place, is_first] = places.try_emplace({run, label}, table.size());
    if (is_first) table.push_back({label, run != nullptr ? std::optional(*run) : std::nullopt, game, {id, id}});
    table[place->second].ids.last = id;
    const Digest occasion = Digest::of(fmt::format("{}\n{}\n{}", place->second, game.south, game.north));
    const bool is_new = seen.insert(digest_of_line(game, game.plies.size()).then(occasion));
    add_to_group(table[place->second], game, graded.grades_of(id, game), groups ? subject.sides_in(game) : kBothSides,
                 is_new);
    return true;
  });

  for (MatchGroup& group : table) {
    if (!group.run) continue;
    group.is_interrupted = sql.number("SELECT 1 FROM recording WHERE source_id = ?", group.run->source).has_value();
    if (!group.run->sprt.empty()) add_test(sql, group);
  }
  if (!groups) return table;
  groups->refuse_if_none_had_it();
  if (groups->are_versions()) compare_versions(table);
  if (groups->are_months()) std::ranges::sort(table, {}, &MatchGroup::label);
  if (groups->are_openings() && filter.subject()) std::ranges::stable_sort(table, {}, best_case_of);
  return table;
}

}  // namespace pitlog
