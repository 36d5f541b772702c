#include "pitlog/stats/monthly_ratings.h"

#include <algorithm>
#include <cmath>

#include "pitlog/rules/terminations.h"
#include "pitlog/stats/ratings.h"
#include "pitlog/store/batch_scan.h"
#include "pitlog/store/names.h"

namespace pitlog {
namespace {

struct MonthOfGames {
  std::map<double, double> games;  // by the opponent's rating
  double points = 0;

  [[nodiscard]] double expected_points(double rating) const {
    double expected = 0;
    for (const auto& [opponent, count] : games) expected += count / (1 + std::pow(10, (opponent - rating) / 400));
    return expected;
  }

  // By bisection. All the points or none would give an infinite rating, so they count as half a point from that.
  [[nodiscard]] double performance() const {
    constexpr double kFarthest = 4000;  // from the opponents: odds of ten billion to one
    constexpr double kPrecision = 1e-4;
    double count = 0;
    for (const auto& [opponent, against] : games) count += against;
    const double wanted = std::clamp(points, 0.5, count - 0.5);
    double low = games.begin()->first - kFarthest;
    double high = games.rbegin()->first + kFarthest;
    while (high - low > kPrecision) {
      const double middle = (low + high) / 2;
      (expected_points(middle) < wanted ? low : high) = middle;
    }
    return low;
  }
};

// By their ids. Only those who can be compared with the player, and nobody if the player has played several games,
// such as Kalah and Po Sharam.
std::map<std::int64_t, double> ratings_of_all(const Connection& sql, const Filter& of_player,
                                              const std::string& player) {
  Filter filter = of_player;
  filter.outcome.reset();
  for (std::optional<std::string>* name : {&filter.player, &filter.opponent, &filter.south, &filter.north})
    name->reset();
  const Pairings pairings = load_pairings(sql, filter);
  const std::vector<Rating> ratings = rate(pairings, std::nullopt, {.first = 0, .player = player}).players;
  if (std::ranges::count(ratings, player, &Rating::name) != 1) return {};
  const std::size_t group = std::ranges::find(ratings, player, &Rating::name)->group;
  std::map<std::string, double> by_name;
  for (const Rating& each : ratings) {
    if (each.elo && each.group == group) by_name[each.name] = *each.elo;
  }
  std::map<std::int64_t, double> by_id;
  for (const auto& [id, name] : load_players(sql)) {
    if (const auto rated = by_name.find(name); rated != by_name.end()) by_id[id] = rated->second;
  }
  return by_id;
}

}  // namespace

void add_monthly_ratings(const Connection& sql, const Filter& filter, PlayerRecord& player) {
  const std::map<std::int64_t, double> ratings = ratings_of_all(sql, filter, player.name);
  const std::int64_t own_id = player_id(sql, player.name);
  std::map<int, MonthOfGames> months;
  const auto take = [&](const ColumnBatch& batch) {
    for (std::size_t game = 0; game < batch.size; ++game) {
      const Side side = batch.columns[GameColumn::south][game] == own_id ? Side::south : Side::north;
      const auto other = ratings.find(batch.columns[side == Side::south ? GameColumn::north : GameColumn::south][game]);
      const int month = month_of(batch.columns[GameColumn::date][game]);
      const Result result = batch.outcome(game).result();
      if (other == ratings.end() || other->first == own_id || month == 0 || result == Result::unfinished) continue;
      if (batch.is_result_only(game) && is_no_show(batch.terminations.at(batch.columns[GameColumn::termination][game])))
        continue;
      ++months[month].games[other->second];
      if (result == win_for(side)) months[month].points += 1;
      if (result == Result::draw) months[month].points += 0.5;
    }
    return true;
  };
  scan_batches(sql, filter,
               {{GameColumn::south, GameColumn::north, GameColumn::date, GameColumn::outcome, GameColumn::plies,
                 GameColumn::termination}},
               {.deliver = take});
  for (const auto& [month, games] : months) player.rating_by_month[month] = games.performance();
}

}  // namespace pitlog
