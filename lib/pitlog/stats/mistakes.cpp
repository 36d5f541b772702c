#include "pitlog/stats/mistakes.h"

#include <algorithm>
#include <map>

#include "pitlog/records/date.h"
#include "pitlog/solve/lines.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/stats/mistake_kinds.h"
#include "pitlog/stats/pairings.h"
#include "pitlog/store/batch_scan.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/names.h"
#include "pitlog/store/records.h"
#include "pitlog/support/id_set.h"

namespace pitlog {
namespace {

void count_choice(const GradedChoice& choice, GameMistakes& game) {
  const bool is_mistake = choice.grade.loss > 0;
  const std::size_t made = is_mistake ? kind_of_mistake(choice.before, choice.played, choice.grade.better) : SIZE_MAX;
  game.loss.add(choice);
  for (std::size_t kind = 0; kind < game.by_kind.size(); ++kind) {
    if (!gives_chance(choice.before, kind)) continue;
    game.by_kind[kind].add(kind == made ? 1 : 0);
    const double risk = risk_at_random(choice.before, is_mistake ? choice.grade.better : choice.played, kind);
    if (risk > 0) game.at_random[kind].add(risk);
  }
}

std::vector<GroupMistakes> in_groups(const std::vector<GameMistakes>& games, const GameGroups& groups) {
  std::vector<std::string> labels;
  std::map<std::string, std::vector<GameMistakes>> by_label;
  for (const GameMistakes& game : games) {
    if (game.group.empty()) continue;
    if (!by_label.contains(game.group)) labels.push_back(game.group);
    by_label[game.group].push_back(game);
  }
  if (!groups.are_versions()) std::ranges::sort(labels);
  std::vector<GroupMistakes> found;
  found.reserve(labels.size());
  for (const std::string& label : labels) found.push_back({label, {by_label[label], games[0].by_kind.size()}});
  return found;
}

// For each player, the rates of all the others at that game. A rate that `counts` refuses is left out.
template <class Counts>
std::vector<std::vector<ClusterMean>> others_rates(const std::vector<PlayerMistakes>& players, Counts counts) {
  std::map<Game, std::vector<ClusterMean>> everyones;
  for (const PlayerMistakes& player : players) {
    const std::vector<ClusterMean>& own = player.rates.by_kind;
    everyones[player.game].resize(own.size());
    for (std::size_t kind = 0; kind < own.size(); ++kind) {
      if (counts(player, kind)) everyones[player.game][kind] += own[kind];
    }
  }
  std::vector<std::vector<ClusterMean>> rates;
  for (const PlayerMistakes& player : players) {
    std::vector<ClusterMean>& others = rates.emplace_back(everyones[player.game]);
    for (std::size_t kind = 0; kind < others.size(); ++kind) {
      if (counts(player, kind)) others[kind] -= player.rates.by_kind[kind];
    }
  }
  return rates;
}

// One player's habit raises everyone else's baseline for that kind, and so would hide that another is weak at it too.
// So each habit must hold a second time, with the habits left out of the other kinds' baselines.
void find_habits(std::vector<PlayerMistakes>& players) {
  std::uint64_t tests = 0;
  for (const PlayerMistakes& player : players) tests += player.rates.by_kind.size() - 1;

  const auto all = others_rates(players, [](const PlayerMistakes& /*player*/, std::size_t /*kind*/) { return true; });
  for (std::size_t i = 0; i < players.size(); ++i) {
    players[i].others = all[i];
    for (std::size_t kind = 0; kind < all[i].size(); ++kind) {
      players[i].habits.push_back(is_habit(kind, players[i].rates, all[i], tests));
    }
  }

  const auto usual =
      others_rates(players, [](const PlayerMistakes& player, std::size_t kind) { return !player.habits[kind]; });
  for (std::size_t i = 0; i < players.size(); ++i) {
    for (std::size_t kind = 0; kind < all[i].size(); ++kind) {
      std::vector<ClusterMean> baseline = usual[i];
      baseline[kind] = all[i][kind];
      players[i].habits[kind] = players[i].habits[kind] && is_habit(kind, players[i].rates, baseline, tests);
    }
  }
}

void add_better_lines(std::vector<Mistake>& mistakes, const FindSolved& find) {
  for (Mistake& mistake : mistakes) {
    const Move better = mistake.grade.better;
    if (better == Move()) continue;
    if (mistake.grade.is_proved()) mistake.line = known_line(after_move(mistake.position, better), find);
    mistake.line.insert(mistake.line.begin(), better);
  }
}

class MistakeCounter {
 public:
  explicit MistakeCounter(GameGroups& groups) : groups_(groups) {}

  void add(std::int64_t id, const Record& game, const Grades& grades) {
    const Game which = game.rules.game();
    GameMistakes empty{digest_of_line(game, game.plies.size()), to_number(game.date), groups_.label_of(game)};
    empty.by_kind.resize(mistake_kinds(which).size());
    empty.at_random = empty.by_kind;
    std::map<std::size_t, GameMistakes> by_player;
    for_each_graded_choice(game, grades, [&](const GradedChoice& choice) {
      const std::size_t player = number_of(choice.before.mover() == Side::south ? game.south : game.north, which);
      count_choice(choice, by_player.try_emplace(player, empty).first->second);
      choices_.add(player, id, choice);
    });
    for (auto& [player, own] : by_player) players_[player].games.push_back(std::move(own));
  }

  void fill(MistakeTable& table, std::size_t top) const {
    std::vector<std::vector<Mistake>> worst = choices_.worst(players_.size(), top);
    std::vector<std::vector<Mistake>> recurring = choices_.recurring(players_.size(), top);
    for (const auto& [key, number] : numbers_) {
      const auto& [name, games] = players_[number];
      table.players.push_back(
          {name, key.second, MistakeRates(games, games[0].by_kind.size()), Trend(games), in_groups(games, groups_)});
      table.players.back().worst = std::move(worst[number]);
      table.players.back().recurring = std::move(recurring[number]);
    }
    find_habits(table.players);
    for (const AlikePair& pair : choices_.alike()) {
      const auto [first, second] = std::minmax(players_[pair.players[0]].name, players_[pair.players[1]].name);
      if (!first.empty()) table.alike.push_back({{first, second}, pair});
    }
  }

 private:
  struct Counted {
    std::string name;
    std::vector<GameMistakes> games;
  };

  std::size_t number_of(const std::string& name, Game game) {
    const auto [known, is_new] = numbers_.try_emplace({name, game}, players_.size());
    if (is_new) players_.push_back({name, {}});
    return known->second;
  }

  GameGroups& groups_;
  std::map<std::pair<std::string, Game>, std::size_t> numbers_;
  std::vector<Counted> players_;
  ChoiceTable choices_;
};

std::uint64_t count_ungraded(const Connection& sql, Filter filter) {
  const IdSet graded = IdSet::of(sql.numbers("SELECT game_id FROM graded"));
  filter.min_plies = std::max(filter.min_plies.value_or(0), 1);
  return std::ranges::count_if(ids_of_games(sql, filter), [&](std::int64_t id) { return !graded.contains(id); });
}

}  // namespace

MistakeTable mistake_table(const Connection& sql, const Filter& filter, GameGroups groups, std::size_t top) {
  MistakeTable table{std::move(groups)};
  GradedGames graded(sql);
  MistakeCounter counter(table.groups);
  for_each_record(sql, only_graded(sql, for_whole_table(sql, filter)), [&](const Record& game, std::int64_t id) {
    counter.add(id, game, graded.grades_of(id, game));
    return true;
  });
  table.groups.refuse_if_none_had_it();
  counter.fill(table, top);

  if (const std::optional<std::string> subject = filter.subject()) {
    const std::string name = player_name(sql, *subject);
    std::erase_if(table.players, [&](const PlayerMistakes& player) { return player.name != name; });
    std::erase_if(table.alike, [&](const AlikePlayers& pair) { return std::ranges::count(pair.names, name) == 0; });
  }
  for (PlayerMistakes& player : table.players) {
    add_better_lines(player.worst, graded.solved().finder());
    add_better_lines(player.recurring, graded.solved().finder());
  }
  table.ungraded = count_ungraded(sql, filter);
  return table;
}

}  // namespace pitlog
