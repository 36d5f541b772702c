#include "pitlog/stats/players.h"

#include <algorithm>
#include <set>
#include <utility>

#include "pitlog/records/date.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"

namespace pitlog {
namespace {

void count_proved_plies(const Record& game, const Grades& grades, std::array<bool, 2> sides, PlayerRecord& player) {
  for_each_graded_choice(game, grades, [&](const GradedChoice& choice) {
    if (!choice.grade.is_proved() || !sides.at(index_of(choice.before.mover()))) return;
    ++player.graded_plies;
    if (choice.grade.loss > 0) ++player.mistakes;
    if (choice.grade.is_decisive()) ++player.decisive_mistakes;
  });
}

// `players` is in the order of `names`.
void add_grades(const Connection& sql, const Filter& filter, const std::vector<std::string>& names,
                std::vector<PlayerRecord>& players) {
  GradedGames graded(sql);
  for_each_record(sql, only_graded(sql, filter), [&](const Record& game, std::int64_t id) {
    const Grades grades = graded.grades_of(id, game);
    for (const std::string& name : std::set{game.south, game.north}) {
      const auto found = std::lower_bound(names.begin(), names.end(), name);
      if (found == names.end() || *found != name) continue;
      PlayerRecord& player = players[static_cast<std::size_t>(found - names.begin())];
      const std::array<bool, 2> sides{game.south == name, game.north == name};
      count_proved_plies(game, grades, sides, player);
      player.mean_loss[game.rules.game()].add_game(game, grades, sides);
      const int month = month_of(to_number(game.date));
      if (month != 0) player.mean_loss_by_month[month][game.rules.game()].add_game(game, grades, sides);
    }
    return true;
  });
}

}  // namespace

PlayerTable player_table(const Connection& sql, const Filter& filter) {
  Pairings pairings = load_pairings(sql, filter, Months::tallied);
  PlayerTable table{pairings.rule_sets, pairings.players, std::vector<PlayerRecord>(pairings.players.size())};
  for (const Pairing& pairing : pairings.all) {
    for (const Side side : {Side::south, Side::north}) {
      const std::uint32_t own = side == Side::south ? pairing.south : pairing.north;
      if (own != Pairings::kNobody)
        table.players[own].by_side.at(index_of(side)) += from_seat(pairing.tally.tally(), side);
    }
  }
  std::vector<std::vector<Encounter>> encounters = encounters_of(pairings);
  for (std::uint32_t i = 0; i < table.players.size(); ++i) {
    PlayerRecord& player = table.players[i];
    player.name = pairings.players[i];
    player.number = i;
    for (const Tally& tally : player.by_side) player.total += tally;
    player.by_opponent = std::move(encounters[i]);
    player.by_month = std::move(pairings.months[i]);
  }
  add_grades(sql, filter, pairings.players, table.players);
  std::stable_sort(table.players.begin(), table.players.end(),
                   [](const PlayerRecord& a, const PlayerRecord& b) { return a.total.games() > b.total.games(); });
  return table;
}

}  // namespace pitlog
