#include "pitlog/stats/ratings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <tuple>

#include "pitlog/stats/strength_fit.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr double kElo = 400 / std::numbers::ln10;  // Elo points for one unit of log odds
constexpr double kFirstMoveSpread = 200 / kElo;    // the standard deviation of its prior

// Leaves out unplayed games and nameless players. Games against oneself bear on the first-move term alone.
std::vector<Meeting> meetings_of(const Pairings& pairings, Game game, std::vector<Rating>& players) {
  std::vector<Meeting> meetings;
  meetings.reserve(pairings.all.size());
  std::vector<Cluster> points(pairings.players.size());
  const auto first_term = static_cast<std::uint32_t>(points.size());
  for (const Pairing& pairing : pairings.all) {
    const ResultCounts played = pairing.played();
    const bool is_named = pairing.south != Pairings::kNobody && pairing.north != Pairings::kNobody;
    if (!is_named || played.finished() == 0 || pairings.rule_sets[pairing.rules].game() != game) continue;
    const auto games = static_cast<std::uint32_t>(played.finished());
    meetings.push_back({pairing.south, pairing.north, first_term + pairing.rules, games, played.south, played.draws});
    if (pairing.south == pairing.north) continue;
    points[pairing.south] += {games, meetings.back().points()};
    points[pairing.north] += {games, games - meetings.back().points()};
  }
  for (std::size_t i = 0; i < points.size(); ++i)
    players.push_back({pairings.players[i], game, points[i].count, points[i].sum});
  return meetings;
}

std::string_view why_unrated(const Rating& player, bool is_alone_in_group) {
  if (!is_alone_in_group) return message("too few games");
  if (player.points == 0) return message("only losses");
  return player.points == static_cast<double>(player.games) ? message("only wins") : message("one-sided");
}

double reach_of(double variance) { return kZ95 * kElo * std::sqrt(variance); }

// The ratings of one game.
class Rater {
 public:
  Rater(const Pairings& pairings, Game game)
      : pairings_(pairings),
        meetings_(meetings_of(pairings, game, players_)),
        groups_(groups_of(meetings_, players_.size())),
        group_sizes_(players_.size()),
        games_by_unknown_(players_.size() + pairings.rule_sets.size()) {
    std::erase_if(meetings_, [&](const Meeting& each) { return groups_[each.south] != groups_[each.north]; });
    for (const std::size_t group : groups_) ++group_sizes_[group];
    for (const Meeting& meeting : meetings_) {
      games_by_unknown_[meeting.first_move] += meeting.games;
      if (meeting.south == meeting.north) continue;
      games_by_unknown_[meeting.south] += meeting.games;
      games_by_unknown_[meeting.north] += meeting.games;
    }
    fit_.emplace(meetings_, groups_, games_by_unknown_.size(), kFirstMoveSpread);
  }

  void add_to(Ratings& ratings, const std::optional<Anchor>& anchor, const WantedIntervals& wanted) {
    for (std::size_t i = 0; i < players_.size(); ++i) {
      if (games_by_unknown_[i] >= kFewestRatedGames) players_[i].elo = Anchor().rating + kElo * fit_->value({i});
    }
    add_intervals(wanted);
    for (std::size_t i = 0; i < players_.size(); ++i) drop_if_too_uncertain(i);
    if (anchor) hold(*anchor);

    const std::vector<std::size_t> order = ranking();
    const auto are_comparable = [&](std::size_t a, std::size_t b) {
      return groups_[a] == groups_[b] && players_[a].elo && players_[b].elo;
    };
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
      Rating& player = ratings.players.emplace_back(players_[order[rank]]);
      if (!player.elo) continue;
      if (rank == 0 || !are_comparable(order[rank - 1], order[rank])) ++ratings.groups;
      player.group = ratings.groups;
      if (rank + 1 == order.size() || !are_comparable(order[rank], order[rank + 1])) continue;
      if (!player.reach || !players_[order[rank + 1]].reach) continue;
      const Contrast gap{order[rank], order[rank + 1]};
      player.stronger_than_next = normal_below(fit_->value(gap) / std::sqrt(fit_->variance(gap)));
    }
    add_first_moves(ratings);
  }

 private:
  void add_intervals(const WantedIntervals& wanted) {
    // The inverse pays if more than one in so many is wanted.
    constexpr std::size_t kOneIn = 50;
    const bool may_invert = players_.size() <= kMostPlayersForAllIntervals;
    const std::size_t first = wanted.first.value_or(may_invert ? players_.size() : 0);
    if (may_invert && first >= players_.size() / kOneIn) fit_->invert();
    std::size_t given = 0;
    for (const std::size_t i : ranking()) {
      if (!players_[i].elo || (given >= first && players_[i].name != wanted.player)) continue;
      players_[i].reach = reach_of(fit_->variance({i}));
      if (*players_[i].reach <= kWidestReach) ++given;
    }
  }

  // Against the average of n players, a player's own uncertainty counts for (n - 1) / n.
  void drop_if_too_uncertain(std::size_t i) {
    Rating& player = players_[i];
    const double size = group_sizes_[groups_[i]];
    if (player.elo &&
        player.reach.value_or(reach_of(fit_->variance_by_own_games(i)) * (size - 1) / size) <= kWidestReach)
      return;
    player.elo.reset();
    player.reach.reset();
    player.flag = why_unrated(player, size == 1);
  }

  void hold(const Anchor& anchor) {
    const auto found = std::ranges::find(players_, anchor.name, &Rating::name);
    if (found == players_.end() || !found->elo) return;
    const auto anchored = static_cast<std::size_t>(found - players_.begin());
    for (std::size_t i = 0; i < players_.size(); ++i) {
      if (!players_[i].elo || groups_[i] != groups_[anchored]) continue;
      players_[i].elo = anchor.rating + kElo * fit_->value({i, anchored});
      if (players_[i].reach) players_[i].reach = reach_of(fit_->variance({i, anchored}));
    }
  }

  // The players who have games: the largest group first, and the strongest first in each. Then the rest, by score.
  [[nodiscard]] std::vector<std::size_t> ranking() const {
    std::vector<std::tuple<double, std::size_t, double, std::size_t>> keys;
    for (std::size_t i = 0; i < players_.size(); ++i) {
      const Rating& player = players_[i];
      if (player.elo) {
        // Strengths are rounded so that equal players go by their names, and not by the noise of the fit.
        keys.emplace_back(-group_sizes_[groups_[i]], groups_[i], -std::round(fit_->value({i}) * 1e5), i);
      } else if (player.games > 0) {
        keys.emplace_back(0, 0, -player.points / static_cast<double>(player.games), i);
      }
    }
    std::ranges::sort(keys);
    std::vector<std::size_t> order;
    order.reserve(keys.size());
    for (const auto& key : keys) order.push_back(std::get<3>(key));
    return order;
  }

  void add_first_moves(Ratings& ratings) const {
    for (std::size_t i = players_.size(); i < games_by_unknown_.size(); ++i) {
      if (games_by_unknown_[i] < kFewestRatedGames) continue;
      const double elo = kElo * fit_->value({i});
      const double reach = reach_of(fit_->variance({i}));
      ratings.first_move.emplace_back(pairings_.rule_sets[i - players_.size()],
                                      Estimate{elo, elo - reach, elo + reach});
    }
  }

  const Pairings& pairings_;
  std::vector<Rating> players_;
  std::vector<Meeting> meetings_;  // within groups
  std::vector<std::uint32_t> groups_;
  std::vector<double> group_sizes_;
  std::vector<std::uint64_t> games_by_unknown_;  // of those meetings
  std::optional<StrengthFit> fit_;
};

}  // namespace

Ratings rate(const Pairings& pairings, const std::optional<Anchor>& anchor, const WantedIntervals& wanted) {
  std::set<Game> games;
  for (const RuleSet& rules : pairings.rule_sets) games.insert(rules.game());
  Ratings ratings;
  for (const Game game : games) Rater(pairings, game).add_to(ratings, anchor, wanted);

  const auto is_anchor = [&](const Rating& player) { return player.name == anchor->name && player.elo; };
  if (anchor && std::ranges::none_of(ratings.players, is_anchor)) {
    throw Error(say("{0} has no rating here, and cannot be the anchor", quote(anchor->name)));
  }
  return ratings;
}

void add_changes(Ratings& ratings, const Ratings& earlier) {
  std::map<std::pair<std::string, Game>, const Rating*> before;
  for (const Rating& player : earlier.players) before[{player.name, player.game}] = &player;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Rating*>> by_groups;
  for (Rating& player : ratings.players) {
    const Rating* then = before[{player.name, player.game}];
    if (then == nullptr || !then->elo || !player.elo) continue;
    player.change = *player.elo - *then->elo;
    by_groups[{then->group, player.group}].push_back(&player);
  }
  for (const auto& [groups, players] : by_groups) {
    double sum = 0;
    for (const Rating* player : players) sum += *player->change;
    for (Rating* player : players) *player->change -= sum / static_cast<double>(players.size());
    if (players.size() == 1) players[0]->change.reset();
  }
}

}  // namespace pitlog
