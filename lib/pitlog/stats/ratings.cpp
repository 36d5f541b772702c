#include "pitlog/stats/ratings.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr double kElo = 400 / std::numbers::ln10;  // Elo points for one unit of log odds
constexpr double kFirstMoveSpread = 200 / kElo;    // the standard deviation of its prior
constexpr int kMostNewtonSteps = 200;
constexpr double kNegligibleStep = 1e-8;
constexpr double kLeastDispersion = 0.05;
constexpr std::size_t kNoLabel = SIZE_MAX;

// Games between the same two players. The unknowns are the players' strengths, then each rule set's first-move term.
struct Meeting {
  std::size_t south;
  std::size_t north;
  std::size_t first_move;
  double games;
  double points;  // South's
  double draws;
};

using Graph = std::vector<std::vector<std::size_t>>;

// A depth-first search that labels the players who have no label yet, and lists them in `done` as it leaves them.
void label_reachable(const Graph& graph, std::size_t player, std::size_t label, std::vector<std::size_t>& labels,
                     std::vector<std::size_t>& done) {
  if (labels[player] != kNoLabel) return;
  labels[player] = label;
  for (const std::size_t other : graph[player]) label_reachable(graph, other, label, labels, done);
  done.push_back(player);
}

// Labels each player with one member of their group, by Kosaraju's two passes.
//
// A group is a strongly connected component: each member took points from each other one, directly or through a chain.
// If A and B have beaten each other and C has only lost to B, the groups are {A, B} and {C}. The best fit puts groups
// infinitely far apart, so only the games within one say anything of strength.
std::vector<std::size_t> groups_of(const std::vector<Meeting>& meetings, std::size_t players) {
  Graph scored_against(players);
  Graph conceded_to(players);
  const auto link = [&](std::size_t from, std::size_t to) {
    scored_against[from].push_back(to);
    conceded_to[to].push_back(from);
  };
  for (const Meeting& meeting : meetings) {
    if (meeting.points > 0) link(meeting.south, meeting.north);
    if (meeting.points < meeting.games) link(meeting.north, meeting.south);
  }
  std::vector<std::size_t> labels(players, kNoLabel);
  std::vector<std::size_t> order;
  for (std::size_t player = 0; player < players; ++player) label_reachable(scored_against, player, 0, labels, order);
  labels.assign(players, kNoLabel);
  std::vector<std::size_t> unused;
  std::reverse(order.begin(), order.end());
  for (const std::size_t player : order) label_reachable(conceded_to, player, player, labels, unused);
  return labels;
}

// The strengths and first-move terms that make the results most likely, in log odds, with their uncertainty.
class Fit {
 public:
  // Newton's method on the log likelihood, which is concave. No step is longer than 1, so that it cannot overshoot.
  Fit(const std::vector<Meeting>& meetings, const std::vector<std::size_t>& groups, std::size_t unknowns)
      : values(unknowns), meetings_(meetings), groups_(groups) {
    for (int round = 0; round < kMostNewtonSteps && unknowns > 0; ++round) {
      throw_if_interrupted();
      const Eigen::VectorXd step = newton_step();
      const double largest = step.cwiseAbs().maxCoeff();
      for (std::size_t i = 0; i < unknowns; ++i) values[i] += step(i) / std::max(1.0, largest);
      if (largest < kNegligibleStep) break;
    }
  }

  // A combination of the unknowns, in Elo points. Its weights on each group's players must add up to zero.
  [[nodiscard]] Estimate estimate(const std::vector<double>& weights, double offset) const {
    const double value = offset + kElo * std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0);
    // If the information is L L', the variance of the combination w is the squared length of L^-1 w.
    const Eigen::Map<const Eigen::VectorXd> combination(weights.data(), weights.size());
    const double variance = information_.matrixL().solve(combination).squaredNorm();
    const double reach = kZ95 * kElo * std::sqrt(dispersion_ * variance);
    return {value, value - reach, value + reach};
  }

  std::vector<double> values;

 private:
  Eigen::VectorXd newton_step() {
    const std::size_t size = values.size();
    Eigen::VectorXd slope = Eigen::VectorXd::Zero(size);
    Eigen::MatrixXd information = Eigen::MatrixXd::Zero(size, size);
    double spread = 0;
    double draws = 0;
    for (const Meeting& meeting : meetings_) {
      const double expected =
          1 / (1 + std::exp(values[meeting.north] - values[meeting.south] - values[meeting.first_move]));
      const double weight = meeting.games * expected * (1 - expected);
      const std::array<std::pair<std::size_t, double>, 3> terms{
          {{meeting.south, 1}, {meeting.north, -1}, {meeting.first_move, 1}}};
      for (const auto& [i, sign] : terms) {
        slope(i) += sign * (meeting.points - meeting.games * expected);
        for (const auto& [j, other_sign] : terms) information(i, j) += sign * other_sign * weight;
      }
      spread += weight;
      draws += meeting.draws;
    }
    // Only differences count, so one player of each group is held still.
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      if (groups_[i] == i) information(i, i) += 1;
    }
    // A prior holds each first-move term near zero, which also keeps the matrix positive definite.
    for (std::size_t i = groups_.size(); i < size; ++i) {
      slope(i) -= values[i] / (kFirstMoveSpread * kFirstMoveSpread);
      information(i, i) += 1 / (kFirstMoveSpread * kFirstMoveSpread);
    }
    // A draw takes a quarter from the variance of the points. The 1 keeps a few draws from promising too much.
    dispersion_ = std::max(kLeastDispersion, 1 - draws / 4 / (spread + 1));
    information_.compute(information);
    if (information_.info() != Eigen::Success) throw Error(say("these results are too one-sided to be rated"));
    return information_.solve(slope);
  }

  const std::vector<Meeting>& meetings_;
  const std::vector<std::size_t>& groups_;
  Eigen::LLT<Eigen::MatrixXd> information_;
  double dispersion_ = 1;
};

// Leaves out unplayed games and nameless players. Games against oneself bear on the first-move term alone.
std::vector<Meeting> meetings_of(const Pairings& pairings, Game game, std::vector<Rating>& players) {
  std::vector<Meeting> meetings;
  for (const std::string& name : pairings.players) players.push_back({name, game});
  for (const Pairing& pairing : pairings.all) {
    const Tally tally = pairing.played();
    const bool is_named = pairing.south != Pairings::kNobody && pairing.north != Pairings::kNobody;
    if (!is_named || tally.finished() == 0 || pairings.rule_sets[pairing.rules].game() != game) continue;
    const auto games = static_cast<double>(tally.finished());
    const auto draws = static_cast<double>(tally.draws);
    const double points = static_cast<double>(tally.south) + draws / 2;
    meetings.push_back({pairing.south, pairing.north, players.size() + pairing.rules, games, points, draws});
    if (pairing.south == pairing.north) continue;
    players[pairing.south].games += tally.finished();
    players[pairing.north].games += tally.finished();
    players[pairing.south].points += points;
    players[pairing.north].points += games - points;
  }
  return meetings;
}

std::string_view why_unrated(const Rating& player, bool is_alone_in_group) {
  if (!is_alone_in_group) return message("too few games");
  if (player.points == 0) return message("only losses");
  return player.points == static_cast<double>(player.games) ? message("only wins") : message("one-sided");
}

// `offset` plus a player's lead over another.
Estimate lead_over(const Fit& fit, std::size_t player, std::size_t other, double offset) {
  std::vector<double> weights(fit.values.size());
  weights[other] = -1;
  weights[player] += 1;
  return fit.estimate(weights, offset);
}

// The default rating plus a player's lead over the average of their group.
Estimate lead_over_average(const Fit& fit, std::size_t player, const std::vector<std::size_t>& groups,
                           double group_size) {
  std::vector<double> weights(fit.values.size());
  for (std::size_t other = 0; other < groups.size(); ++other) {
    if (groups[other] == groups[player]) weights[other] = -1 / group_size;
  }
  weights[player] += 1;
  return fit.estimate(weights, Anchor().rating);
}

double chance_of_being_stronger(const Fit& fit, std::size_t player, std::size_t other) {
  const Estimate gap = lead_over(fit, player, other, 0);
  return normal_below(kZ95 * gap.value / (gap.high - gap.value));
}

// The ratings of one game.
class Rater {
 public:
  Rater(const Pairings& pairings, Game game)
      : pairings_(pairings),
        meetings_(meetings_of(pairings, game, players_)),
        groups_(groups_of(meetings_, players_.size())),
        group_sizes_(players_.size()),
        games_in_group_(players_.size()) {
    std::erase_if(meetings_, [&](const Meeting& each) { return groups_[each.south] != groups_[each.north]; });
    for (const std::size_t group : groups_) ++group_sizes_[group];
    for (const Meeting& meeting : meetings_) {
      if (meeting.south == meeting.north) continue;
      games_in_group_[meeting.south] += meeting.games;
      games_in_group_[meeting.north] += meeting.games;
    }
  }

  void add_to(Ratings& ratings, const std::optional<Anchor>& anchor) {
    const Fit fit(meetings_, groups_, players_.size() + pairings_.rule_sets.size());
    for (std::size_t i = 0; i < players_.size(); ++i) estimate(fit, i);
    if (anchor) hold(fit, *anchor);
    const std::vector<std::size_t> order = ranking(fit);
    const auto are_comparable = [&](std::size_t a, std::size_t b) {
      return groups_[a] == groups_[b] && players_[a].elo && players_[b].elo;
    };
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
      Rating& player = ratings.players.emplace_back(players_[order[rank]]);
      if (!player.elo) continue;
      if (rank == 0 || !are_comparable(order[rank - 1], order[rank])) ++ratings.groups;
      player.group = ratings.groups;
      if (rank + 1 < order.size() && are_comparable(order[rank], order[rank + 1])) {
        player.stronger_than_next = chance_of_being_stronger(fit, order[rank], order[rank + 1]);
      }
    }
    add_first_moves(fit, ratings);
  }

 private:
  void estimate(const Fit& fit, std::size_t player) {
    const double group_size = group_sizes_[groups_[player]];
    if (games_in_group_[player] >= kFewestRatedGames) {
      const Estimate elo = lead_over_average(fit, player, groups_, group_size);
      if (elo.high - elo.value <= kWidestReach) players_[player].elo = elo;
    }
    if (!players_[player].elo) players_[player].flag = why_unrated(players_[player], group_size == 1);
  }

  void hold(const Fit& fit, const Anchor& anchor) {
    const auto found = std::ranges::find(players_, anchor.name, &Rating::name);
    if (found == players_.end() || !found->elo) return;
    const auto anchored = static_cast<std::size_t>(found - players_.begin());
    for (std::size_t i = 0; i < players_.size(); ++i) {
      if (players_[i].elo && groups_[i] == groups_[anchored])
        players_[i].elo = lead_over(fit, i, anchored, anchor.rating);
    }
  }

  // The players who have games: the largest group first, and the strongest first in each. Then the rest, by score.
  [[nodiscard]] std::vector<std::size_t> ranking(const Fit& fit) const {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < players_.size(); ++i) {
      if (players_[i].games > 0) order.push_back(i);
    }
    const auto key = [&](std::size_t i) {
      const Rating& player = players_[i];
      if (!player.elo) return std::tuple(0.0, std::size_t{0}, -player.points / static_cast<double>(player.games), i);
      // Strengths are rounded so that equal players go by their names, and not by the noise of the fit.
      return std::tuple(-group_sizes_[groups_[i]], groups_[i], -std::round(fit.values[i] * 1e6), i);
    };
    std::ranges::sort(order, {}, key);
    return order;
  }

  void add_first_moves(const Fit& fit, Ratings& ratings) const {
    for (std::size_t i = players_.size(); i < fit.values.size(); ++i) {
      double games = 0;
      for (const Meeting& meeting : meetings_) games += meeting.first_move == i ? meeting.games : 0;
      if (games < kFewestRatedGames) continue;
      std::vector<double> weights(fit.values.size());
      weights[i] = 1;
      ratings.first_move.emplace_back(pairings_.rule_sets[i - players_.size()], fit.estimate(weights, 0));
    }
  }

  const Pairings& pairings_;
  std::vector<Rating> players_;
  std::vector<Meeting> meetings_;  // within groups
  std::vector<std::size_t> groups_;
  std::vector<double> group_sizes_;
  std::vector<double> games_in_group_;  // by player
};

}  // namespace

Ratings rate(const Pairings& pairings, const std::optional<Anchor>& anchor) {
  const std::size_t count = pairings.players.size();
  if (count > kMostRatedPlayers) {
    throw TooManyToRate(
        say("{0} players are more than the {1} that can be rated at once; add a filter", count, kMostRatedPlayers));
  }
  std::set<Game> games;
  for (const RuleSet& rules : pairings.rule_sets) games.insert(rules.game());
  Ratings ratings;
  for (const Game game : games) Rater(pairings, game).add_to(ratings, anchor);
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
    player.change = player.elo->value - then->elo->value;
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
