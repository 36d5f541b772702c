#include "pitlog/render/match_table_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/records/date.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/render/match_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

using Cells = std::vector<TableCell>;

// Empty for a player whom the run did not have under this name.
MatchPlayer as_entered(const MatchGroup& group, const std::string& name) {
  if (!group.run) return {};
  for (const MatchPlayer& player : group.run->players) {
    if (name == player.name || name == match_tags::name_of_earlier_version(player.name, player.fingerprint))
      return player;
  }
  return {};
}

std::string_view verdict_of_run(const MatchGroup& group) {
  if (const auto verdict = group.tested ? group.tested->verdict() : std::nullopt) return *verdict ? "H1" : "H0";
  if (group.is_interrupted) return "interrupted";
  return group.run->sprt.empty() ? "finished" : "no-verdict";
}

// Of a score, where more is better.
std::string score_shift_text(std::optional<Shift> shift) {
  return shift ? verdict_in_words(*shift, Shift::higher) : "";
}

void add_result_columns(Table& table) {
  table.columns.insert(table.columns.end(),
                       {{say("wins")}, {say("draws")}, {say("losses")}, {say("forfeits")}, {say("lost on time")}});
  add_score_columns(table.columns);
}

void add_result_cells(Cells& row, const Performance& player) {
  const Tally& tally = player.tally;
  for (const std::uint64_t count : {tally.south, tally.draws, tally.north, player.forfeits, player.losses_on_time}) {
    row.push_back(TableCell::count(count));
  }
  add_score_cells(row, tally, Side::south);
}

void add_thinking_columns(Table& table) {
  table.columns.insert(table.columns.end(), {{say("mean time")},
                                             {say("longest")},
                                             {say("mean depth")},
                                             {say("deepest")},
                                             {say("mean eval")},
                                             {say("proved plies")},
                                             {say("eval too high by")},
                                             {say("eval off by")},
                                             {say("correlation")}});
}

void add_thinking_cells(Cells& row, const Performance& player) {
  const auto greatest = [](const PlyFigure& figure) {
    return figure.mean() ? std::optional(figure.greatest) : std::nullopt;
  };
  const EvalFit& fit = player.fit;
  const bool has_fit = fit.plies() > 0;
  row.insert(row.end(),
             {TableCell::number(player.seconds.mean(), 3), TableCell::number(greatest(player.seconds), 3),
              TableCell::number(player.depth.mean(), 1), TableCell::number(greatest(player.depth), 0),
              TableCell::number(player.eval.mean(), 1, /*with_sign=*/true),
              has_fit ? TableCell::count(fit.plies()) : TableCell{},
              has_fit ? TableCell::number(fit.bias(), 1, /*with_sign=*/true) : TableCell{},
              has_fit ? TableCell::number(fit.error(), 1) : TableCell{}, TableCell::number(fit.correlation(), 2)});
}

// The results, and then the thinking of those whose logs tell any. A group with no label has no such column.
void show_performances(Page& page, std::span<const MatchGroup> groups, const std::string& key) {
  Table results{{{key, TableColumn::text}, {say("player"), TableColumn::text}}, {}};
  Table thinking = results;
  add_result_columns(results);
  results.columns.push_back({say("beside the one before"), TableColumn::text});
  add_thinking_columns(thinking);
  for (const MatchGroup& group : groups) {
    for (const auto& [name, player] : group.players) {
      const Performance& performance = player.performance;
      const Cells head{TableCell::text(group.label), TableCell::text(name)};
      add_result_cells(results.rows.emplace_back(head), performance);
      results.rows.back().push_back(TableCell::text(score_shift_text(player.shift)));
      if (performance.seconds.mean() || performance.depth.mean() || performance.eval.mean()) {
        add_thinking_cells(thinking.rows.emplace_back(head), performance);
      }
    }
  }
  page.side_table(results);
  page.side_table(thinking);
}

void show_run(Page& page, const MatchGroup& group) {
  const MatchRun& run = *group.run;
  std::string heading =
      say("{0} of {1}, seed {2}", count_of(group.games, nouns::kGames), group.first.rules.name(), run.seed);
  for (const std::string& part : {group.first.event, to_string(group.first.date)}) {
    if (!part.empty()) heading += ", " + part;
  }
  page.heading(fmt::format("{} (--game {}-{})", heading, group.ids.first, group.ids.last));

  Table players{{{say("player"), TableColumn::text},
                 {say("command"), TableColumn::text},
                 {say("fingerprint"), TableColumn::text},
                 {say("clock")},
                 {say("seconds a move")}},
                {}};
  for (const MatchPlayer& player : run.players) {
    players.rows.push_back({TableCell::text(player.name), TableCell::text(player.command),
                            TableCell::text(player.fingerprint), TableCell::text(player.time_control),
                            TableCell::text(run.move_time)});
  }
  page.side_table(players);
  show_performances(page, {&group, 1}, "");
  if (!run.sprt.empty()) {
    const std::string verdict =
        group.tested ? test_in_words(*group.tested) : say("SPRT: no verdict, because its players have changed.");
    page.remark(fmt::format("--sprt {}. {}", run.sprt, verdict));
  }
  if (group.is_interrupted)
    page.remark(say("It is not finished; `pitlog record --resume --game {0}` goes on with it.", group.ids.first));
}

void write_figure(JsonWriter& json, std::string_view name, const PlyFigure& figure) {
  if (!figure.mean()) return;
  json.key(name).begin_object().field("plies", figure.all.count).field("mean", figure.mean());
  json.field("greatest", figure.greatest).end_object();
}

std::optional<std::string_view> text_or_null(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void write_group_player(JsonWriter& json, const MatchGroup& group, const std::string& name, const GroupPlayer& player) {
  const Performance& performance = player.performance;
  const Tally& tally = performance.tally;
  json.begin_object().field("name", text_or_null(name));
  if (group.run) {
    const MatchPlayer entered = as_entered(group, name);
    json.field("command", text_or_null(entered.command)).field("fingerprint", text_or_null(entered.fingerprint));
    json.field("time_control", text_or_null(entered.time_control));
  }
  json.field("wins", tally.south).field("draws", tally.draws).field("losses", tally.north);
  json.field("forfeits", performance.forfeits).field("losses_on_time", performance.losses_on_time);
  write_score(json, tally, Side::south);
  if (player.shift) json.field("verdict", verdict_code(*player.shift, Shift::higher));
  write_figure(json, "time", performance.seconds);
  write_figure(json, "depth", performance.depth);
  write_figure(json, "eval", performance.eval);
  if (const EvalFit& fit = performance.fit; fit.plies() > 0) {
    json.key("eval_against_proof").begin_object().field("plies", fit.plies()).field("bias", fit.bias());
    json.field("error", fit.error()).field("correlation", fit.correlation()).end_object();
  }
  json.end_object();
}

// Adds its members to an object that is open.
void write_run(JsonWriter& json, const MatchGroup& group) {
  const MatchRun& run = *group.run;
  json.field("rules", group.first.rules.name()).field("event", text_or_null(group.first.event));
  json.field("date", text_or_null(to_string(group.first.date))).field("seed", run.seed);
  json.field("move_time", text_or_null(run.move_time)).field("bounds", text_or_null(run.sprt));
  json.field("verdict", verdict_of_run(group));
  if (!group.tested) return;
  write_test(json.key("sprt").begin_object(), *group.tested);
  json.end_object();
}

void write_match_group(JsonWriter& json, const MatchGroup& group, bool has_label) {
  json.begin_object();
  if (has_label) json.field("group", text_or_null(group.label));
  if (group.run) write_run(json, group);
  json.field("games", group.games).field("first_game", group.ids.first).field("last_game", group.ids.last);
  json.key("players").begin_array();
  for (const auto& [name, player] : group.players) write_group_player(json, group, name, player);
  json.end_array().end_object();
}

}  // namespace

void show_match_table(Page& page, const std::vector<MatchGroup>& table, const std::optional<GameGroups>& groups) {
  if (table.empty()) return page.remark(say("No games."));
  if (groups) return show_performances(page, table, groups->heading());
  for (const MatchGroup& group : table) {
    if (group.run) {
      show_run(page, group);
    } else {
      page.heading(say("{0} of no stored match", count_of(group.games, nouns::kGames)));
      show_performances(page, {&group, 1}, "");
    }
  }
}

Table match_table_as_csv(const std::vector<MatchGroup>& table, const std::optional<GameGroups>& groups) {
  Table csv{{{groups ? groups->key() : "first_game"}, {"player"}, {"verdict"}}, {}};
  if (!groups)
    csv.columns.insert(csv.columns.end(), {{"command"}, {"fingerprint"}, {"time_control"}, {"move_time"}, {"bounds"}});
  add_result_columns(csv);
  add_thinking_columns(csv);
  for (const MatchGroup& group : table) {
    const MatchRun run = group.run.value_or(MatchRun());
    for (const auto& [name, player] : group.players) {
      std::string_view verdict = group.run ? verdict_of_run(group) : "";
      if (player.shift) verdict = verdict_code(*player.shift, Shift::higher);
      Cells row{groups ? group_cell(*groups, group.label) : TableCell::count(group.ids.first), TableCell::text(name),
                TableCell::text(verdict)};
      if (!groups) {
        const MatchPlayer entered = as_entered(group, name);
        for (const std::string& text :
             {entered.command, entered.fingerprint, entered.time_control, run.move_time, run.sprt}) {
          row.push_back(TableCell::text(text));
        }
      }
      add_result_cells(row, player.performance);
      add_thinking_cells(row, player.performance);
      csv.rows.push_back(std::move(row));
    }
  }
  return csv;
}

void write_match_table(JsonWriter& json, const std::vector<MatchGroup>& table, bool has_groups) {
  json.begin_object().key(has_groups ? "groups" : "matches").begin_array();
  for (const MatchGroup& group : table) {
    if (has_groups || group.run) write_match_group(json, group, has_groups);
  }
  json.end_array();
  const auto others = std::ranges::find_if(table, [](const MatchGroup& group) { return !group.run; });
  if (!has_groups && others != table.end()) write_match_group(json.key("other_games"), *others, /*has_label=*/false);
  json.end_object();
}

}  // namespace pitlog
