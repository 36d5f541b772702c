// The JSON of mistakes_view.h. A player who has played several games, such as Kalah and Oware, has the items of each in
// turn in one array.
#include <map>

#include "pitlog/games/dispatch.h"
#include "pitlog/render/accuracy_view.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/render/mistakes_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/stats/mistake_kinds.h"

namespace pitlog {
namespace {

using OnePlayersMistakes = std::vector<const PlayerMistakes*>;

// Of a mean loss, where less is better.
std::string_view code_of_shift(Shift shift) { return verdict_code(shift, Shift::lower); }

// Adds its members to an object that is open.
void write_kind(JsonWriter& json, std::string_view kind, const ClusterMean& rate) {
  json.field("kind", kind).field("count", static_cast<std::uint64_t>(rate.sum()));
  json.field("chances", rate.count()).field("rate", rate.mean());
}

void write_kinds(JsonWriter& json, const PlayerMistakes& player) {
  const std::vector<std::string_view> kinds = mistake_kinds(player.game);
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    write_kind(json.begin_object(), kinds[kind], player.rates.by_kind[kind]);
    json.field("others_rate", player.others[kind].mean()).field("habit", static_cast<bool>(player.habits[kind]));
    json.field("game", facts_of(player.game).name).field("proved_share", player.rates.loss.proved_share()).end_object();
  }
}

void write_wrong_plies(JsonWriter& json, const std::vector<Mistake>& mistakes) {
  for (const Mistake& each : mistakes) {
    const Position& position = each.position;
    const Grade& grade = each.grade;
    json.begin_object().field("game", each.game).field("ply", each.ply).field("loss", grade.loss);
    json.field("proved", grade.is_proved()).field("decisive", grade.is_decisive());
    json.field("kind", name_of_mistake(position, each.played, grade.better));
    json.field("rules", position.rules().name()).field("position", position.text());
    json.field("played", to_string(each.played));
    json.field("better", each.line.empty() ? std::nullopt : std::optional(to_string(grade.better)));
    json.array("line", texts_of(each.line));
    json.field("written", written_move(position, each.played)).field("written_line", written_line(position, each.line));
    if (each.times > 1) json.field("times", each.times).field("visits", each.visits);
    json.end_object();
  }
}

void write_trend(JsonWriter& json, const PlayerMistakes& player) {
  json.begin_object().field("game", facts_of(player.game).name).field("unit", unit_of_loss(player.game));
  json.field("games", player.rates.games).field("verdict", code_of_shift(player.trend.shift()));
  write_mean_loss(json, player.rates.loss);
  write_mean_loss(json.key("earlier").begin_object(), player.trend.earlier);
  write_mean_loss(json.end_object().key("later").begin_object(), player.trend.later);
  json.end_object().end_object();
}

void write_group_rates(JsonWriter& json, const PlayerMistakes& player, const GameGroups& groups) {
  const std::vector<std::string_view> kinds = mistake_kinds(player.game);
  const MeanLoss* before = nullptr;
  for (const auto& [label, rates] : player.groups) {
    json.begin_object().field(groups.are_months() ? "month" : "group", label);
    json.field("game", facts_of(player.game).name).field("games", rates.games);
    write_mean_loss(json, rates.loss);
    if (before != nullptr && groups.are_versions())
      json.field("verdict", code_of_shift(shift_between(*before, rates.loss)));
    json.key("kinds").begin_array();
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      write_kind(json.begin_object(), kinds[kind], rates.by_kind[kind]);
      json.end_object();
    }
    json.end_array().end_object();
    before = &rates.loss;
  }
}

// Adds its members to an object that is open.
void write_players_mistakes(JsonWriter& json, const std::string& name, const OnePlayersMistakes& by_game,
                            const GameGroups& groups) {
  const auto write_array = [&](std::string_view key, const auto& write_items) {
    json.key(key).begin_array();
    for (const PlayerMistakes* player : by_game) write_items(*player);
    json.end_array();
  };
  json.field("name", name.empty() ? std::nullopt : std::optional(name));
  write_array("kinds", [&](const PlayerMistakes& player) { write_kinds(json, player); });
  write_array("worst", [&](const PlayerMistakes& player) { write_wrong_plies(json, player.worst); });
  write_array("recurring", [&](const PlayerMistakes& player) { write_wrong_plies(json, player.recurring); });
  write_array("trends", [&](const PlayerMistakes& player) { write_trend(json, player); });
  write_array(groups.are_months() ? "months" : "groups",
              [&](const PlayerMistakes& player) { write_group_rates(json, player, groups); });
}

}  // namespace

void write_mistakes(JsonWriter& json, const MistakeTable& table, const std::optional<std::string>& of_one) {
  std::map<std::string, OnePlayersMistakes> by_name;
  for (const PlayerMistakes& player : table.players) by_name[player.name].push_back(&player);

  json.begin_object();
  if (of_one) {
    write_players_mistakes(json, *of_one, by_name[*of_one], table.groups);
  } else {
    json.key("players").begin_array();
    for (const auto& [name, by_game] : by_name) {
      write_players_mistakes(json.begin_object(), name, by_game, table.groups);
      json.end_object();
    }
    json.end_array();
  }
  json.key("alike").begin_array();
  for (const auto& [names, counts] : table.alike) {
    json.begin_object().array("players", names).field("positions", counts.shared);
    json.field("mistakes", counts.erred).field("same_mistakes", counts.together).end_object();
  }
  json.end_array().field("ungraded", table.ungraded).end_object();
}

}  // namespace pitlog
