#include "pitlog/stats/habits.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace pitlog {
namespace {

constexpr std::uint64_t kFewestGamesForHabit = 5;

Share share_of(const ClusterMean& rate) { return {rate.sum(), static_cast<double>(rate.count())}; }

// How many times wider the rate's spread is than if each chance were a toss of its own. At least 1.
double design_effect(const ClusterMean& rate) {
  const double chance = *rate.mean();
  const double binomial = chance * (1 - chance) / static_cast<double>(rate.count());
  // With all or none, the games show no spread, and each counts as one toss.
  if (chance == 1) return static_cast<double>(rate.count()) / static_cast<double>(rate.clusters());
  return chance == 0 ? 1 : std::max(rate.variance() / binomial, 1.0);
}

// The least by which `kind` stands out beside another in which the player seems to be behind the others.
double excess_beside_weaknesses(std::size_t kind, std::span<const ClusterMean> own,
                                std::span<const ClusterMean> others) {
  constexpr double kSeemsBehind = 1;  // standard deviations
  double least = INFINITY;
  for (std::size_t weakness = 0; weakness < own.size(); ++weakness) {
    if (weakness == kind || excess_over(share_of(own[weakness]), share_of(others[weakness])) < kSeemsBehind) continue;
    const auto of_the_two = [&](std::span<const ClusterMean> rates) {
      return Share{rates[kind].sum(), rates[kind].sum() + rates[weakness].sum()};
    };
    least = std::min(least, excess_over(of_the_two(own), of_the_two(others)));
  }
  return least;
}

double excess_over_random(const ClusterMean& rate, const Cluster& at_random) {
  const auto plies = static_cast<double>(at_random.count);
  return plies == 0 ? 0 : excess_over({rate.sum(), plies}, at_random.sum / plies);
}

std::vector<GameMistakes> with_equal_games_pooled(std::span<const GameMistakes> games) {
  std::vector<GameMistakes> pooled;
  std::unordered_map<Digest, std::size_t, DigestHash> places;
  for (const GameMistakes& game : games) {
    const auto [place, is_new] = places.try_emplace(game.line, pooled.size());
    if (is_new) {
      pooled.push_back(game);
      continue;
    }
    GameMistakes& first = pooled[place->second];
    first.loss.loss += game.loss.loss;
    first.loss.proved_plies += game.loss.proved_plies;
    for (std::size_t kind = 0; kind < game.by_kind.size(); ++kind) {
      first.by_kind[kind] += game.by_kind[kind];
      first.at_random[kind] += game.at_random[kind];
    }
  }
  return pooled;
}

}  // namespace

MistakeRates::MistakeRates(std::span<const GameMistakes> its_games, std::size_t kinds)
    : games(its_games.size()), by_kind(kinds), at_random(kinds) {
  for (const GameMistakes& game : with_equal_games_pooled(its_games)) {
    loss.add_game(game.loss);
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      by_kind[kind].add(game.by_kind[kind]);
      at_random[kind] += game.at_random[kind];
    }
  }
}

bool is_habit(std::size_t kind, const MistakeRates& player, std::span<const ClusterMean> others, std::uint64_t tests) {
  const std::vector<ClusterMean>& own = player.by_kind;
  if (kind + 1 == own.size()) return false;
  if (std::min(own[kind].clusters(), others[kind].clusters()) < kFewestGamesForHabit) return false;
  const double over_others = excess_over(share_of(own[kind]), share_of(others[kind]));
  const double over_weakness =
      std::max(excess_beside_weaknesses(kind, own, others), excess_over_random(own[kind], player.at_random[kind]));
  const double widening = std::max(design_effect(own[kind]), design_effect(others[kind]));
  return is_beyond_chance(std::min(over_others, over_weakness) / std::sqrt(widening), tests);
}

Trend::Trend(std::vector<GameMistakes> games) {
  constexpr int kFirstDateWithYear = 1'00'00;
  std::erase_if(games, [](const GameMistakes& game) { return game.date < kFirstDateWithYear; });
  std::ranges::stable_sort(games, {}, &GameMistakes::date);
  const std::span<const GameMistakes> dated = games;
  earlier = MistakeRates(dated.first(dated.size() / 2), 0).loss;
  later = MistakeRates(dated.subspan(dated.size() / 2), 0).loss;
}

}  // namespace pitlog
