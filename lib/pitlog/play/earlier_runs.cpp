#include "pitlog/play/earlier_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "pitlog/identity/correction.h"
#include "pitlog/play/resuming.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/store/aliases.h"
#include "pitlog/store/game_writer.h"
#include "pitlog/store/records.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

// All that makes a game of one tournament unfit for another. The seed does not, and so nor does the order into which it
// has shuffled a list of openings.
std::string conditions_digest(const Plan& plan) {
  std::vector<std::string> parts;
  for (const Tag& tag : plan.blank.tags) {
    if (tag.name != match_tags::kSeed) parts.push_back(tag.name + '=' + tag.value);
  }
  for (const Record& opening : plan.openings) parts.push_back(digest_of_line(opening, opening.plies.size()).text());
  std::ranges::sort(parts);
  Digest digest = Digest::of(fmt::format("{} {} {} {} {}", plan.blank.rules.lasting_name(), plan.blank.start().text(),
                                         plan.random_plies, plan.max_plies, plan.blank.event));
  for (const std::string& part : parts) digest = digest.then(Digest::of(part));
  return digest.text();
}

// A later one takes the place of an earlier.
std::string last_setting(const std::vector<Tag>& settings, std::string_view name) {
  return std::string(match_tags::value_of({settings.rbegin(), settings.rend()}, name));
}

// A player of `run`, as another run had it.
struct Counterpart {
  std::size_t number;  // in `run`
  std::string fingerprint;
  bool is_unchanged;
};

// By their stored names.
std::map<std::string, Counterpart> counterparts_in(const MatchRun& other, const MatchRun& run, const Plan& plan,
                                                   const Aliases& aliases) {
  std::map<std::string, Counterpart> found;
  for (const MatchPlayer& theirs : other.players) {
    const std::string& name = aliases.stored_name(theirs.name);
    for (std::size_t number = 0; number < run.players.size(); ++number) {
      const MatchPlayer& ours = run.players[number];
      if (aliases.stored_name(ours.name) != name) continue;
      const bool is_unchanged =
          theirs.fingerprint == ours.fingerprint && std::ranges::count(plan.changed, ours.name) == 0;
      found[name] = {number, theirs.fingerprint, is_unchanged};
    }
  }
  return found;
}

}  // namespace

MatchRun describe_run(const Plan& plan, const std::vector<Tag>& settings) {
  MatchRun run;
  run.seed = std::to_string(plan.seed);
  run.move_time = match_tags::value_of(plan.blank.tags, match_tags::kMoveTime);
  if (plan.sprt) {
    run.sprt = last_setting(settings, "sprt");
    run.sprt_model = to_string(plan.sprt->model);
  }
  if (plan.is_tournament()) run.tournament = conditions_digest(plan);
  for (const PlayerSpec& player : plan.players) {
    const std::optional<TimeControl> control = plan.time_control_of(run.players.size());
    run.players.push_back({player.name, player.text, fingerprint_of(player), control ? control->text() : ""});
  }
  return run;
}

void for_each_kept_game(const Connection& sql, const Plan& plan, const MatchRun& run,
                        const std::function<void(const Seats&, const Record&)>& take) {
  if (!plan.is_tournament()) return;
  const Aliases aliases(sql);
  for (const MatchRun& other : all_match_runs(sql)) {
    if (other.source == run.source || other.tournament != run.tournament) continue;
    auto players = counterparts_in(other, run, plan, aliases);
    std::erase_if(players, [](const auto& player) { return !player.second.is_unchanged; });
    for_each_record(sql, games_of_run(other), [&](const Record& game, std::int64_t /*id*/) {
      if (players.contains(game.south) && players.contains(game.north)) {
        take({players[game.south].number, players[game.north].number}, game);
      }
      return true;
    });
  }
}

std::uint64_t set_earlier_versions_aside(Change& change, const Plan& plan, const MatchRun& run,
                                         std::vector<std::string>& notices) {
  if (!plan.is_tournament()) return 0;
  const Connection& sql = change.sql();
  const Aliases aliases(sql);
  std::map<std::int64_t, std::array<Record, 2>> corrections;  // before and after
  std::map<std::array<std::string, 2>, std::uint64_t> games_by_names;
  for (const MatchRun& other : all_match_runs(sql)) {
    if (other.source >= run.source || other.tournament.empty()) continue;
    auto players = counterparts_in(other, run, plan, aliases);
    std::erase_if(players, [](const auto& player) { return player.second.is_unchanged; });
    if (players.empty()) continue;
    for_each_record(sql, games_of_run(other), [&](const Record& game, std::int64_t id) {
      if (game.event != plan.blank.event || game.rules != plan.blank.rules) return true;
      Record renamed = game;
      for (std::string* name : {&renamed.south, &renamed.north}) {
        if (!players.contains(*name)) continue;
        const std::string earlier = match_tags::name_of_earlier_version(*name, players[*name].fingerprint);
        ++games_by_names[{*name, earlier}];
        *name = earlier;
      }
      if (renamed != game) corrections[id] = {game, renamed};
      return true;
    });
  }

  GameWriter writer(change);
  for (const auto& [id, versions] : corrections) {
    writer.replace(id, versions[1]);
    note_correction(sql, id, versions[0], versions[1]);
  }
  for (const auto& [names, games] : games_by_names) {
    notices.push_back(say("{0} has changed. The earlier version is now {1}, with {2} that standings leave out.",
                          names[0], names[1], count_of(games, nouns::kGames)));
  }
  return corrections.size();
}

}  // namespace pitlog
