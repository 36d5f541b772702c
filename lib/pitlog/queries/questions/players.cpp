// How each player has done.
#include "pitlog/stats/players.h"
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>
#include "pitlog/queries/question.h"
#include "pitlog/render/accuracy_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/stats/estimates.h"
#include "pitlog/stats/monthly_ratings.h"
#include "pitlog/store/names.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kCrossTableSize = 10;
constexpr std::size_t kMonthsOfForm = 12;

// From a number such as 202603.
std::string month_text(int month) { return fmt::format("{:04}-{:02}", month / 100, month % 100); }

// A player's tallies are from that player's side: `south` counts the wins and `north` the losses.
TableCell record_cell(const Tally& tally) {
  if (tally.finished() == 0) return {};
  return {fmt::format("+{} ={} -{}", tally.south, tally.draws, tally.north), {}, {}};
}

TableCell form_cell(const PlayerRecord& player) {
  constexpr std::array<std::string_view, 8> kLevels{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string bars;
  std::size_t months = 0;
  for (auto month = player.by_month.rbegin(); month != player.by_month.rend() && months < kMonthsOfForm; ++month) {
    const auto score = score_estimate(month->second, Side::south);
    if (!score) continue;
    const auto level = static_cast<std::size_t>(std::lround(score->value * (kLevels.size() - 1)));
    bars.insert(0, kLevels.at(level));
    ++months;
  }
  return {bars, {}, {}};
}

Table record_table(std::string name) {
  Table table{{{std::move(name), TableColumn::text}, {say("games")}, {say("wins")}, {say("draws")}, {say("losses")}},
              {}};
  add_score_columns(table.columns);
  return table;
}

std::vector<TableCell>& add_record(Table& table, std::string_view name, const Tally& tally) {
  auto& row = table.rows.emplace_back(std::vector{TableCell::text(name)});
  for (const auto count : {tally.games(), tally.south, tally.draws, tally.north}) {
    row.push_back(TableCell::count(count));
  }
  add_score_cells(row, tally, Side::south);
  return row;
}

void show_cross_table(Page& page, std::span<const PlayerRecord> players) {
  const std::size_t size = std::min(players.size(), kCrossTableSize);
  Table table{{{say("head to head"), TableColumn::text}}, {}};
  for (std::size_t i = 0; i < size; ++i) {
    table.columns.push_back({std::to_string(i + 1)});
    auto& row = table.rows.emplace_back(std::vector{TableCell::text(fmt::format("{} {}", i + 1, players[i].name))});
    for (std::size_t j = 0; j < size; ++j) {
      const auto met = std::ranges::find(players[i].by_opponent, players[j].number, &Encounter::opponent);
      const bool has_played = met != players[i].by_opponent.end() && met->tally.finished() > 0;
      row.push_back(has_played ? record_cell(met->tally.tally()) : TableCell::text("·"));
    }
  }
  if (size > 1) page.side_table(table);
  if (size < players.size()) {
    page.remark(say("Head to head has the {0} busiest players; `stats standings` has all.", size));
  }
}

std::optional<double> rating_in(int month, const PlayerRecord& player) {
  const auto found = player.rating_by_month.find(month);
  return found == player.rating_by_month.end() ? std::nullopt : std::optional(found->second);
}

std::map<Game, Accuracy> mean_losses_in(int month, const PlayerRecord& player) {
  const auto found = player.mean_loss_by_month.find(month);
  return found == player.mean_loss_by_month.end() ? std::map<Game, Accuracy>() : found->second;
}

void show_one_player(Page& page, const PlayerTable& table, const PlayerRecord& player) {
  Table opponents = record_table(say("{0} against", player.name));
  for (const Encounter& met : player.by_opponent) add_record(opponents, table.names[met.opponent], met.tally.tally());
  page.side_table(opponents);
  Table months = record_table(say("month"));
  months.columns.insert(months.columns.end(), {{say("rating")}, {say("lost a move (95%)"), TableColumn::text}});
  for (const auto& [month, tally] : player.by_month) {
    auto& row = add_record(months, month_text(month), tally);
    row.push_back(TableCell::number(rating_in(month, player), 0));
    row.push_back(mean_losses_cell(mean_losses_in(month, player)));
  }
  page.side_table(months);
}

std::string names_of(const std::vector<RuleSet>& rule_sets) {
  std::vector<std::string> names;
  names.reserve(rule_sets.size());
  for (const RuleSet& rules : rule_sets) names.push_back(rules.name());
  return list_in_words(names, say("and"));
}

// Adds its members to an object that is open.
void write_record(JsonWriter& json, const Tally& tally) {
  json.field("games", tally.games()).field("wins", tally.south).field("draws", tally.draws);
  json.field("losses", tally.north).field("unfinished", tally.unfinished);
  write_score(json, tally, Side::south);
}

void write_record_object(JsonWriter& json, const Tally& tally) {
  json.begin_object();
  write_record(json, tally);
  json.end_object();
}

void write_opponent(JsonWriter& json, std::string_view name, const Tally& tally) {
  json.begin_object().field("name", name);
  write_record(json, tally);
  json.end_object();
}

void write_month(JsonWriter& json, int month, const PlayerRecord& player) {
  json.begin_object().field("month", month_text(month));
  write_record(json, player.by_month.at(month));
  if (const auto rating = rating_in(month, player)) json.field("rating", *rating);
  if (player.mean_loss_by_month.contains(month))
    write_mean_losses(json.key("mean_loss"), mean_losses_in(month, player));
  json.end_object();
}

// With `focus`, that player's opponents and months in full.
void show_players(Page& page, const PlayerTable& table, std::span<const PlayerRecord> shown,
                  const std::optional<std::string>& focus) {
  Table records = record_table(say("player"));
  for (const char* side : {"south", "north"}) {
    for (const char* count : {"wins", "draws", "losses"}) {
      records.columns.push_back({fmt::format("{}_{}", side, count), TableColumn::csv_only});
    }
  }
  records.columns.insert(records.columns.end(), {{say("as South"), TableColumn::picture},
                                                 {say("as North"), TableColumn::picture},
                                                 {say("form by month"), TableColumn::picture},
                                                 {say("accuracy")}});
  const PlayerRecord* focused = nullptr;
  for (const PlayerRecord& player : shown) {
    if (focus && player.name != *focus) continue;
    if (focus) focused = &player;
    auto& row = add_record(records, player.name, player.total);
    for (const Tally& tally : player.by_side) {
      row.insert(row.end(),
                 {TableCell::count(tally.south), TableCell::count(tally.draws), TableCell::count(tally.north)});
    }
    row.insert(row.end(), {record_cell(player.by_side[0]), record_cell(player.by_side[1]), form_cell(player),
                           TableCell::percent(player.accuracy())});
  }
  if (records.rows.empty()) {
    page.remark(say("No games with named players."));
  } else {
    page.heading(say("Players of {0}", names_of(table.rule_sets)));
  }
  page.main_table(records);
  if (!focus) {
    show_mean_losses(page, shown);
    show_cross_table(page, shown);
  } else if (focused != nullptr) {
    show_mean_losses(page, {focused, 1});
    show_one_player(page, table, *focused);
  }
}

void write_players(JsonWriter& json, const PlayerTable& table, std::span<const PlayerRecord> players) {
  json.begin_object().key("players").begin_array();
  for (const PlayerRecord& player : players) {
    json.begin_object().field("name", player.name);
    write_record(json, player.total);
    json.field("accuracy", player.accuracy()).field("graded_plies", player.graded_plies);
    json.field("mistakes", player.mistakes).field("decisive_mistakes", player.decisive_mistakes);
    write_mean_losses(json.key("mean_loss"), player.mean_loss);
    write_record_object(json.key("as_south"), player.by_side[0]);
    write_record_object(json.key("as_north"), player.by_side[1]);
    json.key("opponents").begin_array();
    for (const Encounter& met : player.by_opponent) write_opponent(json, table.names[met.opponent], met.tally.tally());
    json.end_array().key("months").begin_array();
    for (const auto& [month, tally] : player.by_month) write_month(json, month, player);
    json.end_array().end_object();
  }
  json.end_array().end_object();
}

class PlayersQuestion final : public Question {
 public:
  PlayersQuestion()
      : Question("players", message("Records by side, head to head, and form over time"),
                 {"pitlog stats players club.db", "pitlog stats players club.db --player Ann"}) {
    options.number("--top", "Show only the first players", 0, INT32_MAX, top_);
  }

  void show(Page& page) const override {
    const std::span<const PlayerRecord> shown = focus_ ? table_.players : first_players();
    show_players(page, table_, shown, focus_);
    if (shown.size() < table_.players.size())
      page.remark(say("The first {0} of {1} players are shown.", top_, table_.players.size()));
  }

  void write(JsonWriter& json) const override { write_players(json, table_, first_players()); }

 private:
  void answer(const Connection& sql, const Filter& filter) override {
    table_ = player_table(sql, filter);
    if (!filter.player) return;
    focus_ = player_name(sql, *filter.player);
    const auto player = std::ranges::find(table_.players, *focus_, &PlayerRecord::name);
    if (player != table_.players.end()) add_monthly_ratings(sql, filter, *player);
  }

  [[nodiscard]] std::span<const PlayerRecord> first_players() const {
    return std::span(table_.players).first(std::min(table_.players.size(), top_));
  }

  std::size_t top_ = SIZE_MAX;
  PlayerTable table_;
  std::optional<std::string> focus_;
};

}  // namespace

std::unique_ptr<Question> make_players_question() { return std::make_unique<PlayersQuestion>(); }

}  // namespace pitlog
