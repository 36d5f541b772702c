#include "pitlog/stats/next_round.h"

#include <algorithm>
#include <map>
#include <set>

#include "pitlog/games/catalogue.h"
#include "pitlog/records/spelling.h"
#include "pitlog/stats/pairing_systems.h"
#include "pitlog/store/aliases.h"
#include "pitlog/store/names.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostPlayersToPair = 1000;

// In the order in which they first played, from `first_round` on.
std::vector<std::string> players_since(const std::vector<RoundGame>& games, int first_round) {
  std::vector<std::string> players;
  std::set<std::string> seen;
  for (const RoundGame& game : games) {
    for (const std::string& name : game.players) {
      if (game.round >= first_round && !name.empty() && seen.insert(name).second) players.push_back(name);
    }
  }
  return players;
}

// As they are stored, or will be.
std::vector<std::string> stored_names(const Connection& sql, const std::vector<std::string>& given) {
  const Aliases aliases(sql);
  const Namesakes namesakes(sql);
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const std::string& name : given) {
    if (means_nobody(name)) throw Error(say("{0} is nobody's name; a bye is given where it is needed", quote(name)));
    if (const std::optional<std::string> known = namesakes.of(name)) {
      throw Error(say("{0} differs from the player {1} only in case, ё or spacing", quote(name), quote(*known)));
    }
    names.push_back(aliases.stored_name(name));
    if (!seen.insert(bare_name(names.back())).second) throw Error(say("{0} is named twice", quote(name)));
  }
  return names;
}

std::vector<Competitor> competitors_of(const std::vector<std::string>& names, std::vector<RoundGame> games) {
  std::vector<Competitor> competitors;
  std::map<std::string, std::size_t> places;
  for (const std::string& name : names) {
    places[name] = competitors.size();
    competitors.push_back({name});
  }
  std::ranges::stable_sort(games, {}, &RoundGame::round);
  for (const RoundGame& game : games) {
    for (const Side side : {Side::south, Side::north}) {
      const auto place = places.find(game.players[index_of(side)]);
      if (place == places.end()) continue;
      Competitor& competitor = competitors[place->second];
      ++competitor.games;
      competitor.half_points += static_cast<int>(2 * game.points_of(side).value_or(0.5));
      competitor.had_bye = competitor.had_bye || game.is_bye();
      if (game.is_bye()) continue;
      competitor.met.insert(game.players[index_of(opponent(side))]);
      if (!game.is_no_show) competitor.sides.push_back(side);
    }
  }
  return competitors;
}

// Where some games name no round, each of a player's games was one.
int rounds_played(const std::vector<RoundGame>& games) {
  int rounds = 0;
  for (const RoundGame& game : games) rounds = std::max(rounds, game.round);
  if (std::ranges::count(games, 0, &RoundGame::round) == 0) return rounds;
  for (const Competitor& competitor : competitors_of(players_since(games, 0), games))
    rounds = std::max(rounds, competitor.games);
  return rounds;
}

PairingSystem system_of(const std::vector<RoundGame>& games) {
  PairingSystem latest = PairingSystem::swiss;
  for (const RoundGame& game : games) latest = pairing_system_named(game.system).value_or(latest);
  return latest;
}

std::vector<std::string> players_who_were_present(const std::vector<RoundGame>& games, const NextRound& next) {
  const std::vector<std::string> of_last_round = players_since(games, next.round - 1);
  const bool takes_all = next.system == PairingSystem::round_robin || of_last_round.empty();
  return takes_all ? players_since(games, 0) : of_last_round;
}

}  // namespace

std::optional<PairingSystem> pairing_system_named(std::string_view name) {
  const auto* const found = std::ranges::find(kPairingSystems, name);
  if (found == kPairingSystems.end()) return std::nullopt;
  return static_cast<PairingSystem>(found - kPairingSystems.begin());
}

std::vector<Record> NextRound::games() const {
  std::vector<Record> records;
  for (const auto& [south, north] : pairs) {
    Record& game = records.emplace_back();
    game.rules = rules;
    game.event = event;
    game.round = std::to_string(round);
    game.south = south;
    game.north = north;
    game.result = north.empty() ? Result::south_wins : Result::unfinished;
    game.tags.push_back({std::string(kSystemTag), std::string(kPairingSystems.at(static_cast<std::size_t>(system)))});
  }
  return records;
}

std::vector<std::string> parse_player_list(std::string_view text) {
  if (find_invalid_utf8(text) != npos) throw Error(say("this is not UTF-8"));
  const char separator = text.find('\n') != npos ? '\n' : text.find(';') != npos ? ';' : ',';
  std::vector<std::string> names;
  for (const std::string_view name : split(text, separator)) {
    if (!trim_unicode(name).empty()) names.push_back(normal_name(name));
  }
  return names;
}

NextRound pair_next_round(const Connection& sql, const RoundRequest& request) {
  NextRound next;
  next.event = normal_name(request.filter.event.value_or(""));
  if (next.event.empty()) throw Error(say("the tournament needs a name; give it with --event"));
  const bool has_begun = sql.number("SELECT 1 FROM event WHERE name = ?", next.event).has_value();
  if (!has_begun && request.players.empty()) {
    throw Error(say("{0} has no games yet, so its players must be named; give them with --players", quote(next.event)));
  }
  const std::vector<RoundGame> games = has_begun ? load_rounds(sql, request.filter) : std::vector<RoundGame>();
  next.rules = request.filter.rules.value_or(games.empty() ? default_rules() : games.back().rules);
  next.system = request.system.value_or(system_of(games));
  next.round = rounds_played(games) + 1;
  next.unfinished = std::ranges::count_if(games, [](const RoundGame& game) { return !game.points_of(Side::south); });

  const std::vector<std::string> present =
      request.players.empty() ? players_who_were_present(games, next) : stored_names(sql, request.players);
  if (present.size() < 2 || present.size() > kMostPlayersToPair) {
    throw Error(say("a round is for 2 to {0} players", kMostPlayersToPair));
  }
  const std::vector<Competitor> competitors = competitors_of(present, games);
  next.pairs = next.system == PairingSystem::swiss ? pair_swiss(competitors) : pair_round_robin(competitors);

  std::set<std::string> unpaired(present.begin(), present.end());
  for (std::string& name : players_since(games, 0)) unpaired.insert(std::move(name));
  for (const auto& pair : next.pairs) {
    for (const std::string& name : pair) unpaired.erase(name);
  }
  next.left_out.assign(unpaired.begin(), unpaired.end());
  return next;
}

}  // namespace pitlog
