#include "pitlog/render/mistakes_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "pitlog/games/dispatch.h"
#include "pitlog/render/accuracy_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/stats/mistake_kinds.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

std::string name_or_blank(const PlayerMistakes& player) { return player.name.empty() ? say("(no name)") : player.name; }

TableCell mistakes_cell(const ClusterMean& rate) { return TableCell::count(static_cast<std::uint64_t>(rate.sum())); }

// Of a mean loss, where less is better.
std::string shift_in_words(Shift shift) { return verdict_in_words(shift, Shift::lower); }

std::string trend_sentence(const PlayerMistakes& player) {
  const Trend& trend = player.trend;
  if (trend.shift() == Shift::too_few) {
    return say("Over time: too few games to say. It takes {0} different ones with a date.",
               2 * kFewestClustersToCompare);
  }
  return say("Over time: {0}. The earlier half of the games lost {1} a move, and the later half {2}.",
             shift_in_words(trend.shift()), mean_loss_cell(trend.earlier).shown, mean_loss_cell(trend.later).shown);
}

void show_group_rates(Page& page, const PlayerMistakes& player, const GameGroups& groups) {
  Table table{{{groups.heading(), TableColumn::text},
               {say("games")},
               {say("{0} lost a move (95%)", unit_of_loss(player.game))}},
              {}};
  for (const std::string_view kind : mistake_kinds(player.game)) table.columns.push_back({say(kind)});
  table.columns.push_back({say("beside the one before"), TableColumn::text});
  const MeanLoss* before = nullptr;
  for (const auto& [label, rates] : player.groups) {
    std::vector row{TableCell::text(label), TableCell::count(rates.games), mean_loss_cell(rates.loss)};
    for (const ClusterMean& rate : rates.by_kind) row.push_back(TableCell::percent(rate.mean()));
    const bool is_compared = before != nullptr && groups.are_versions();
    row.push_back(TableCell::text(is_compared ? shift_in_words(shift_between(*before, rates.loss)) : ""));
    table.rows.push_back(std::move(row));
    before = &rates.loss;
  }
  page.side_table(table);
}

void show_plies(Page& page, const std::string& heading, const std::vector<Mistake>& mistakes) {
  if (mistakes.empty()) return;
  Table table{{{say("game")},
               {say("ply")},
               {say("position"), TableColumn::text},
               {say("wrong in")},
               {say("played")},
               {say_as("given away", "loss")},
               {say("kind"), TableColumn::text},
               {say("better"), TableColumn::text}},
              {}};
  for (const Mistake& each : mistakes) {
    const Position& position = each.position;
    table.rows.push_back({TableCell::text(std::to_string(each.game)), TableCell::count(each.ply),
                          TableCell::text(position.text()),
                          TableCell::text(each.times > 1 ? say("{0} of {1}", each.times, each.visits) : ""),
                          move_cell(position, each.played), loss_cell(each.grade),
                          TableCell::text(say(name_of_mistake(position, each.played, each.grade.better))),
                          TableCell::text(written_line(position, each.line))});
  }
  page.heading(heading);
  page.side_table(table);
}

void show_everyone(Page& page, const MistakeTable& mistakes, Game game) {
  const std::vector<std::string_view> kinds = mistake_kinds(game);
  Table table{{{say("player"), TableColumn::text}, {say("games")}, {say("{0} lost a move (95%)", unit_of_loss(game))}},
              {}};
  for (const std::string_view kind : kinds) table.columns.push_back({say(kind)});
  table.columns.insert(table.columns.end(),
                       {{say("over time"), TableColumn::text}, {say("a habit"), TableColumn::text}});
  for (const PlayerMistakes& player : mistakes.players) {
    if (player.game != game) continue;
    std::vector row{TableCell::text(name_or_blank(player)), TableCell::count(player.rates.games),
                    mean_loss_cell(player.rates.loss)};
    std::vector<std::string> habits;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      row.push_back(TableCell::percent(player.rates.by_kind[kind].mean()));
      if (player.habits[kind]) habits.push_back(say(kinds[kind]));
    }
    row.push_back(TableCell::text(shift_in_words(player.trend.shift())));
    row.push_back(TableCell::text(fmt::to_string(fmt::join(habits, ", "))));
    table.rows.push_back(std::move(row));
  }
  if (table.rows.empty()) return;
  page.heading(say("{0}: mistakes for each chance to make one", say(facts_of(game).title)));
  page.side_table(table);
}

void show_alike(Page& page, const std::vector<AlikePlayers>& pairs) {
  if (pairs.empty()) return;
  Table table{{{say("player"), TableColumn::text},
               {say("chooses like"), TableColumn::text},
               {say("positions of both")},
               {say("either went wrong")},
               {say("the same mistake")}},
              {}};
  for (const auto& [names, counts] : pairs) {
    table.rows.push_back({TableCell::text(names[0]), TableCell::text(names[1]), TableCell::count(counts.shared),
                          TableCell::count(counts.erred), TableCell::count(counts.together)});
  }
  page.heading(say("Pairs that choose alike, far beyond chance"));
  page.side_table(table);
}

void add_csv_rows(Table& table, const PlayerMistakes& player, const TableCell& label, const MistakeRates& rates) {
  const bool is_total = label.shown.empty();
  const std::vector<std::string_view> kinds = mistake_kinds(player.game);
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const ClusterMean& rate = rates.by_kind[kind];
    table.rows.push_back({TableCell::text(player.name), TableCell::text(facts_of(player.game).name), label,
                          TableCell::count(rates.games), TableCell::count(rates.loss.count()),
                          TableCell::percent(rates.loss.proved_share()), TableCell::number(rates.loss.mean(), 2),
                          TableCell::number(rates.loss.low(), 2), TableCell::number(rates.loss.high(), 2),
                          TableCell::text(kinds[kind]), mistakes_cell(rate), TableCell::count(rate.count()),
                          TableCell::percent(rate.mean()),
                          TableCell::percent(is_total ? player.others[kind].mean() : std::nullopt),
                          TableCell::word(is_total ? fmt::to_string(static_cast<bool>(player.habits[kind])) : "")});
  }
}

}  // namespace

TableCell loss_cell(const Grade& grade) {
  return {fmt::format("{}{}", grade.is_proved() ? "" : "~", grade.loss), std::to_string(grade.loss), {}};
}

void show_habits(Page& page, const PlayerMistakes& player) {
  const std::vector<std::string_view> kinds = mistake_kinds(player.game);
  page.heading(say("{0} at {1}: {2}, with {3} {4} lost a move", name_or_blank(player), say(facts_of(player.game).title),
                   count_of(player.rates.games, nouns::kGames), mean_loss_cell(player.rates.loss).shown,
                   unit_of_loss(player.game)));
  Table table{{{say("kind"), TableColumn::text},
               {say("mistakes")},
               {say("chances")},
               {say("rate")},
               {say("the others' rate")},
               {say("note"), TableColumn::text}},
              {}};
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const ClusterMean& rate = player.rates.by_kind[kind];
    table.rows.push_back({TableCell::text(say(kinds[kind])), mistakes_cell(rate), TableCell::count(rate.count()),
                          TableCell::percent(rate.mean()), TableCell::percent(player.others[kind].mean()),
                          TableCell::text(player.habits[kind] ? say("a habit") : "")});
  }
  page.side_table(table);
  page.remark(trend_sentence(player));
  if (!facts_of(player.game).scored)
    page.remark(say("The mean loss is in moves wasted in the race. The loss of a mistake is in half points."));
}

void show_mistakes(Page& page, const MistakeTable& table, bool in_full) {
  if (in_full) {
    for (const PlayerMistakes& player : table.players) {
      show_habits(page, player);
      show_group_rates(page, player, table.groups);
      show_plies(page, say("The worst plies"), player.worst);
      show_plies(page, say("Wrong again and again"), player.recurring);
    }
  } else {
    for (const GameFacts& facts : kAllFacts) show_everyone(page, table, facts.game);
  }
  show_alike(page, table.alike);
  if (table.players.empty()) page.remark(say("No graded games."));
  if (std::ranges::any_of(table.players, [](const PlayerMistakes& each) { return each.rates.loss.has_estimates(); })) {
    page.remark(say("Where the loss has a ~, some of the mistakes are only estimated."));
  }
  if (table.ungraded > 0) page.remark(remark_on_ungraded(table));
}

std::string remark_on_ungraded(const MistakeTable& table) {
  return say("Not graded, and left out: {0}. Run `pitlog analyze games`.", count_of(table.ungraded, nouns::kGames));
}

Table mistakes_as_csv(const MistakeTable& table) {
  Table rows;
  for (const std::string name :
       {"player", "game", table.groups.key().c_str(), "games", "plies", "proved_share", "mean_loss", "low", "high",
        "kind", "count", "chances", "rate", "others_rate", "habit"}) {
    rows.columns.push_back({name});
  }
  for (const PlayerMistakes& player : table.players) {
    add_csv_rows(rows, player, {}, player.rates);
    for (const auto& [label, rates] : player.groups) add_csv_rows(rows, player, group_cell(table.groups, label), rates);
  }
  return rows;
}

void list_worst_positions(Page& page, const MistakeTable& table) {
  std::set<std::string> listed;
  for (const PlayerMistakes& player : table.players) {
    for (const std::vector<Mistake>* mistakes : {&player.worst, &player.recurring}) {
      for (const Mistake& each : *mistakes) {
        const std::string line = each.position.rules().name() + ' ' + each.position.text();
        if (!listed.insert(line).second) continue;
        page.line(fmt::format("# game {}, ply {}: {} lost {}", each.game, each.ply, to_string(each.played),
                              loss_cell(each.grade).shown));
        page.line(line);
      }
    }
  }
}

}  // namespace pitlog
