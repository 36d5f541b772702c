#include "pitlog/stats/standings.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>
#include "pitlog/records/match_tags.h"

namespace pitlog {
namespace {

using Tie = std::vector<std::size_t>;  // players whom nothing has parted so far

// Into smaller ties, those with the greatest key first.
template <class Key>
std::vector<Tie> split_tie(const Tie& tie, Key key_of) {
  std::map<decltype(key_of(tie[0])), Tie, std::greater<>> by_key;
  for (const std::size_t player : tie) by_key[key_of(player)].push_back(player);
  std::vector<Tie> ties;
  ties.reserve(by_key.size());
  for (auto& [key, equals] : by_key) ties.push_back(std::move(equals));
  return ties;
}

// Sums of averages are rounded, so that equal ones are.
double rounded(double points) { return std::round(points * 1e9) / 1e9; }

// Returns how many games they had.
std::uint64_t drop_earlier_versions(Pairings& pairings) {
  constexpr std::uint32_t kDropped = Pairings::kNobody - 1;
  std::vector<std::uint32_t> new_indexes;
  for (std::string& name : std::exchange(pairings.players, {})) {
    const bool is_dropped = match_tags::names_earlier_version(name);
    new_indexes.push_back(is_dropped ? kDropped : static_cast<std::uint32_t>(pairings.players.size()));
    if (!is_dropped) pairings.players.push_back(std::move(name));
  }
  const auto has_dropped = [](const Pairing& pairing) {
    return pairing.south == kDropped || pairing.north == kDropped;
  };
  std::uint64_t games = 0;
  for (Pairing& pairing : pairings.all) {
    if (pairing.south != Pairings::kNobody) pairing.south = new_indexes[pairing.south];
    if (pairing.north != Pairings::kNobody) pairing.north = new_indexes[pairing.north];
    if (has_dropped(pairing)) games += pairing.tally.games();
  }
  std::erase_if(pairings.all, has_dropped);
  return games;
}

// The articles are those of FIDE's Handbook, C.07 (August 2024). Until `rows`, an opponent goes by the index in
// `players_`, which is that of the pairings.
class Ranking {
 public:
  explicit Ranking(const Pairings& pairings) : players_(pairings.players.size()), encounters_(encounters_of(pairings)) {
    for (std::size_t i = 0; i < players_.size(); ++i) players_[i].name = pairings.players[i];
    bool has_byes = false;
    for (const Pairing& pairing : pairings.all) {
      if (pairing.south == pairing.north) continue;
      seat(pairing.south, pairing.tally, pairing.lead);
      seat(pairing.north, from_seat(pairing.tally, Side::north), -pairing.lead);
      has_byes = has_byes || pairing.south == Pairings::kNobody || pairing.north == Pairings::kNobody;
    }
    // In a round robin, a forfeit is a game like any other (15.2). Elsewhere it is an unplayed round (6.1.1, 16).
    const auto has_met_all = [&](const std::vector<Encounter>& own) { return own.size() + 1 == players_.size(); };
    counts_forfeits_ = !has_byes && std::ranges::all_of(encounters_, has_met_all);
    for (std::size_t i = 0; i < players_.size(); ++i) sum_opponents(i);
  }

  std::vector<Standing> rows() {
    Tie everyone(players_.size());
    std::iota(everyone.begin(), everyone.end(), 0);
    std::erase_if(everyone, [&](std::size_t player) { return players_[player].tally.games() == 0; });
    for (const Tie& tie : split_tie(everyone, [&](std::size_t player) { return points_of(players_[player].tally); })) {
      const std::vector<AmongTied> among = direct_encounter(tie);
      if (tie.size() > 1 && (have_all_met(among) || sure_leaders(among) > 0)) {
        for (const AmongTied& each : among) players_[each.player].direct_encounter = each.points;
      }
      break_tie(tie);
    }
    std::vector<std::uint32_t> row_of(players_.size());
    std::vector<Standing> rows;
    for (const std::size_t player : order_) {
      row_of[player] = static_cast<std::uint32_t>(rows.size());
      rows.push_back(std::move(players_[player]));
      rows.back().by_opponent.reserve(encounters_[player].size());
    }
    // Each row in turn is entered with its opponents, so that theirs come in order.
    for (const std::size_t player : order_) {
      for (const Encounter& met : std::exchange(encounters_[player], {})) {
        if (met.tally.finished() == 0) continue;
        rows[row_of[met.opponent]].by_opponent.push_back(
            {row_of[player], from_seat(met.tally, Side::north), from_seat(met.played, Side::north)});
      }
    }
    return rows;
  }

 private:
  // One player's, against the others of a tie.
  struct AmongTied {
    std::size_t player;
    double points;
    std::size_t unmet;
  };

  void seat(std::size_t own, const ResultCounts& tally, std::int64_t lead) {
    if (own == Pairings::kNobody) return;
    players_[own].tally += tally.tally();
    players_[own].seed_difference += lead;
  }

  // The games that tie-breaks take as played.
  [[nodiscard]] Tally counted(const Encounter& met) const {
    return (counts_forfeits_ ? met.tally : met.played).tally();
  }

  // Buchholz (8.1) and Sonneborn-Berger (9.1). An unplayed round is a game against a dummy who ends with as many points
  // as the player (16.4).
  void sum_opponents(std::size_t index) {
    Standing& player = players_[index];
    const auto add = [&](double games, double points, const Standing& other) {
      player.buchholz += games * points_of(other.tally);
      player.sonneborn_berger += points * points_of(other.tally);
    };
    Tally played;
    for (const Encounter& met : encounters_[index]) {
      const Tally tally = counted(met);
      add(static_cast<double>(tally.finished()), points_of(tally), players_[met.opponent]);
      played += tally;
    }
    add(static_cast<double>(player.tally.finished() - played.finished()), points_of(player.tally) - points_of(played),
        player);
  }

  // The most points first. Repeated meetings count by their average (6.1.2).
  [[nodiscard]] std::vector<AmongTied> direct_encounter(const Tie& tie) const {
    assert(std::ranges::is_sorted(tie));
    if (tie.size() == 1) return {{tie[0], 0, 0}};
    std::vector<AmongTied> among;
    for (const std::size_t player : tie) {
      AmongTied& own = among.emplace_back(AmongTied{player, 0, tie.size() - 1});
      for (const Encounter& met : encounters_[player]) {
        const Tally tally = counted(met);
        if (tally.finished() == 0 || !std::ranges::binary_search(tie, met.opponent)) continue;
        own.points += points_of(tally) / static_cast<double>(tally.finished());
        --own.unmet;
      }
      own.points = rounded(own.points);
    }
    std::ranges::stable_sort(among, std::greater(), &AmongTied::points);
    return among;
  }

  static bool have_all_met(const std::vector<AmongTied>& among) {
    return std::ranges::all_of(among, [](const AmongTied& each) { return each.unmet == 0; });
  }

  // How many of the first would keep their places, however the missing games went (6.3).
  static std::size_t sure_leaders(const std::vector<AmongTied>& among) {
    auto leader = among.begin();
    const auto may_catch_up = [&](const AmongTied& each) {
      return rounded(each.points + static_cast<double>(each.unmet)) >= leader->points;
    };
    while (leader != among.end() && std::none_of(leader + 1, among.end(), may_catch_up)) ++leader;
    return static_cast<std::size_t>(leader - among.begin());
  }

  // Into smaller ties, or into just one if it parts nobody.
  [[nodiscard]] std::vector<Tie> part_by_direct_encounter(const Tie& tie) const {
    const std::vector<AmongTied> among = direct_encounter(tie);
    const std::size_t parted = have_all_met(among) ? among.size() : sure_leaders(among);
    std::map<std::size_t, double> keys;
    for (std::size_t i = 0; i < among.size(); ++i) keys[among[i].player] = i < parted ? among[i].points : -1;
    return split_tie(tie, [&](std::size_t player) { return keys.at(player); });
  }

  // If the direct encounter parts some of them, it is tried again among those who stay level (6.2, 6.3).
  void break_tie(const Tie& tie) {
    if (const std::vector<Tie> parted = part_by_direct_encounter(tie); parted.size() > 1) {
      for (const Tie& smaller : parted) break_tie(smaller);
      return;
    }
    const auto the_rest = [&](std::size_t player) {
      return std::pair(players_[player].sonneborn_berger, players_[player].seed_difference);
    };
    for (const Tie& equals : split_tie(tie, the_rest)) {
      for (const std::size_t player : equals) players_[player].place = order_.size() + 1;
      order_.insert(order_.end(), equals.begin(), equals.end());
    }
  }

  std::vector<Standing> players_;
  std::vector<std::vector<Encounter>> encounters_;
  bool counts_forfeits_ = false;
  std::vector<std::size_t> order_;
};

}  // namespace

StandingsTable rank_players(Pairings pairings) {
  StandingsTable table;
  table.of_earlier_versions = drop_earlier_versions(pairings);
  table.rows = Ranking(pairings).rows();
  for (const Pairing& pairing : pairings.all)
    table.unfinished += pairing.tally.unfinished - pairing.no_shows.unfinished;
  return table;
}

}  // namespace pitlog
