#include "pitlog/stats/choice_table.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "pitlog/stats/cluster_mean.h"

namespace pitlog {
namespace {

// Of those that lost equally much, the ones that changed the outcome come first, and then the earliest.
void keep_costliest(std::vector<Mistake>& mistakes, std::size_t most) {
  std::ranges::sort(mistakes, {}, [](const Mistake& each) {
    const std::int64_t cost = each.grade.loss * static_cast<std::int64_t>(each.times);
    return std::tuple(-cost, !each.grade.is_decisive(), each.game, each.ply);
  });
  if (mistakes.size() > most) mistakes.erase(mistakes.begin() + static_cast<std::ptrdiff_t>(most), mistakes.end());
}

double excess_of(const AlikePair& pair) {
  constexpr double kMostly = 0.5;
  return excess_over({static_cast<double>(pair.together), static_cast<double>(pair.erred)}, kMostly);
}

}  // namespace

void ChoiceTable::add(std::size_t player, std::int64_t game, const GradedChoice& choice) {
  const Grade& grade = choice.grade;
  positions_[choice.before][player].push_back(
      {game, choice.ply, choice.played, grade.better, grade.value, grade.loss, grade.effort});
}

std::vector<std::vector<Mistake>> ChoiceTable::worst(std::size_t players, std::size_t most) const {
  std::vector<std::vector<Mistake>> found(players);
  for (const auto& [position, by_player] : positions_) {
    for (const auto& [player, visits] : by_player) {
      const auto costliest = std::ranges::max_element(visits, {}, &Visit::loss);
      if (costliest->loss > 0) found[player].push_back(costliest->as_mistake(position));
    }
  }
  for (std::vector<Mistake>& mistakes : found) keep_costliest(mistakes, most);
  return found;
}

std::vector<std::vector<Mistake>> ChoiceTable::recurring(std::size_t players, std::size_t most) const {
  std::vector<std::vector<Mistake>> found(players);
  for (const auto& [position, by_player] : positions_) {
    for (const auto& [player, visits] : by_player) {
      std::set<std::int64_t> games;
      std::set<std::int64_t> with_mistake;
      std::map<Move, std::uint64_t> wrong_moves;
      for (const Visit& visit : visits) {
        games.insert(visit.game);
        if (visit.loss > 0 && with_mistake.insert(visit.game).second) ++wrong_moves[visit.played];
      }
      if (with_mistake.size() < 2) continue;
      const Move usual = std::ranges::max_element(wrong_moves, {}, [](const auto& each) { return each.second; })->first;
      const auto is_usual = [usual](const Visit& visit) { return visit.played == usual && visit.loss > 0; };
      Mistake& mistake = found[player].emplace_back(std::ranges::find_if(visits, is_usual)->as_mistake(position));
      mistake.times = with_mistake.size();
      mistake.visits = games.size();
    }
  }
  for (std::vector<Mistake>& mistakes : found) keep_costliest(mistakes, most);
  return found;
}

std::vector<AlikePair> ChoiceTable::alike() const {
  std::map<std::array<std::size_t, 2>, AlikePair> pairs;
  for (const auto& [position, by_player] : positions_) {
    for (auto one = by_player.begin(); one != by_player.end(); ++one) {
      for (auto other = std::next(one); other != by_player.end(); ++other) {
        const std::array players{one->first, other->first};
        AlikePair& pair = pairs.try_emplace(players, AlikePair{players}).first->second;
        const Visit& first = one->second.front();
        const Visit& second = other->second.front();
        ++pair.shared;
        if (first.loss == 0 && second.loss == 0) continue;
        ++pair.erred;
        if (first.played == second.played) ++pair.together;
      }
    }
  }
  std::vector<AlikePair> found;
  for (const auto& [players, pair] : pairs) {
    if (is_beyond_chance(excess_of(pair), pairs.size())) found.push_back(pair);
  }
  std::ranges::stable_sort(found, std::greater<>(), excess_of);
  return found;
}

}  // namespace pitlog
