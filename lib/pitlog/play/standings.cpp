#include "pitlog/play/standings.h"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>
#include "pitlog/render/match_view.h"
#include "pitlog/stats/standings.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// If one pair in ten were still new, so many repeats in a row would come once in 24 times.
constexpr std::uint64_t kRepeatedPairsToStop = 30;

std::vector<std::string> names_in(const Plan& plan) {
  std::vector<std::string> names;
  names.reserve(plan.players.size());
  for (const PlayerSpec& player : plan.players) names.push_back(player.name);
  return names;
}

}  // namespace

Standings::Standings(const Plan& plan) : plan_(plan), score_(names_in(plan), plan.sprt) {}

void Standings::add(std::uint64_t index, const MatchGame& game) {
  const bool has_pairs = plan_.alternate && plan_.players.size() == 2;
  score_.add(plan_.seats(index), game, has_pairs ? std::optional(index / 2) : std::nullopt);
}

// A list of openings gets a whole round, since any of them may yet give a new game. Without a test, `random` plays on:
// how often it repeats a game is a part of what is being sampled.
bool Standings::plays_nothing_new() const {
  const bool samples = std::ranges::count(plan_.players, PlayerSpec::Kind::random, &PlayerSpec::kind) > 0;
  if (plan_.sprt ? score_.absentee() != nullptr : samples || score_.total().games() >= plan_.games()) return false;
  const std::uint64_t pairs = std::max<std::uint64_t>(kRepeatedPairsToStop, plan_.openings.size());
  return score_.repeats_in_a_row() >= 2 * pairs * plan_.pairings.size();
}

bool Standings::should_stop() const {
  if (!plan_.sprt) return plays_nothing_new();
  if (const Entrant* absentee = score_.absentee()) return absentee->most_absences >= kAbsencesOfBrokenBot;
  return score_.verdict().has_value() || plays_nothing_new();
}

// None in a match, or in a gauntlet, in which not all have met.
std::vector<std::size_t> Standings::places() const {
  const std::size_t count = plan_.players.size();
  const bool is_round_robin = count > 2 && plan_.pairings.size() == count * (count - 1) / 2;
  if (!is_round_robin) return {};
  // The players go by their numbers.
  Pairings pairings;
  for (std::size_t player = 0; player < count; ++player) pairings.players.push_back(std::to_string(player));
  for (const auto& [seats, tally] : score_.by_seats()) {
    const auto narrow = [](std::uint64_t small) { return static_cast<std::uint32_t>(small); };
    pairings.all.push_back(
        {0, narrow(seats[0]), narrow(seats[1]), {narrow(tally.south), narrow(tally.draws), narrow(tally.north)}});
  }
  const StandingsTable table = rank_players(pairings);
  std::vector<std::size_t> places(count, table.rows.size() + 1);  // for those who have not played yet
  for (const Standing& ranked : table.rows) places[std::stoul(ranked.name)] = ranked.place;
  return places;
}

void Standings::show(Page& page) const {
  const std::string games = count_of(score_.total().games(), nouns::kGames);
  const std::string rules = plan_.blank.rules.name();
  // The games that are kept may have had another seed.
  page.heading(kept > 0 ? fmt::format("{}, {}", rules, games) : say("{0} of {1}, seed {2}", games, rules, plan_.seed));
  show_match(page, score_, places());
  if (kept > 0) {
    page.remark(say("Kept from an earlier run: {0}. More --games add to them, and another --event begins anew.",
                    count_of(kept, nouns::kGames)));
  }
  if (!plays_nothing_new()) return;
  page.remark(
      say("Stopped, because nothing new is being played: the last {0} games were repeats. Give more "
          "--openings; `pitlog analyze openings` makes a list.",
          score_.repeats_in_a_row()));
}

void Standings::write(JsonWriter& json) const {
  json.begin_object().field("rules", plan_.blank.rules.name()).field("seed", plan_.seed);
  write_match(json, score_, places());
  json.field("nothing_new", plays_nothing_new()).field("kept", kept);
  if (plan_.sprt) {
    write_test(json.key("sprt").begin_object(), score_);
    json.field("nothing_new", plays_nothing_new()).end_object();
  }
  json.end_object();
}

}  // namespace pitlog
