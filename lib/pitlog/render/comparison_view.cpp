#include "pitlog/render/comparison_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pitlog/render/analysis_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

std::string line_of(const Disagreement& difference) {
  return fmt::format("{}", fmt::join(texts_of(difference.line), " "));
}

// People see the position once, in the first of its two rows.
std::vector<TableCell> row_of(const Comparison& comparison, const Disagreement& difference, std::size_t player) {
  const Position& position = difference.position;
  const Favourite& favourite = difference.favourites.at(player);
  const std::string line = line_of(difference);
  std::vector<TableCell> row{TableCell::text(position.rules().name()),
                             {line.empty() ? say("(here)") : line, line, {}},
                             TableCell::text(say(to_string(position.mover())))};
  for (TableCell& cell : row) {
    if (player > 0) cell.shown.clear();
  }
  const double share = static_cast<double>(favourite.tally.games()) / static_cast<double>(favourite.games);
  row.insert(row.end(), {TableCell::text(comparison.players.at(player)), move_cell(position, favourite.move),
                         TableCell::count(favourite.tally.games()), TableCell::percent(share)});
  add_score_cells(row, favourite.tally, position.mover());
  row.push_back(favourite.loss ? TableCell::count(*favourite.loss) : TableCell{});
  return row;
}

}  // namespace

void show_comparison(Page& page, const Comparison& comparison) {
  using Kind = TableColumn;
  Table table{{{say("rules"), Kind::text},
               {say("after"), Kind::text},
               {say("side"), Kind::text},
               {say("player"), Kind::text},
               {say("move"), Kind::text},
               {say("games")},
               {say("share")}},
              {}};
  add_score_columns(table.columns);
  table.columns.push_back({say_as("given away", "loss")});
  for (const Disagreement& difference : comparison.differences) {
    for (std::size_t player = 0; player < 2; ++player) table.rows.push_back(row_of(comparison, difference, player));
  }
  page.remark(say("Within {0}, {1} and {2} have both moved in {3}. Where their most played moves differ:",
                  count_of(comparison.depth, nouns::kPlies), comparison.players[0], comparison.players[1],
                  count_of(comparison.positions, nouns::kPositions)));
  page.main_table(table);
  if (table.rows.empty()) page.remark(say("Nowhere."));
}

void write_comparison(JsonWriter& json, const Comparison& comparison) {
  json.begin_object().array("players", comparison.players).field("positions", comparison.positions);
  json.key("differences").begin_array();
  for (const auto& difference : comparison.differences) {
    const Position& position = difference.position;
    json.begin_object().field("rules", position.rules().name()).field("position", position.text());
    json.field("line", line_of(difference)).field("side", to_string(position.mover())).key("choices").begin_array();
    for (const Favourite& favourite : difference.favourites) {
      json.begin_object().field("move", to_string(favourite.move)).field("reached", favourite.games);
      write_tally(json, favourite.tally);
      write_score(json, favourite.tally, position.mover());
      json.field("loss", favourite.loss).end_object();
    }
    json.end_array().end_object();
  }
  json.end_array().end_object();
}

}  // namespace pitlog
