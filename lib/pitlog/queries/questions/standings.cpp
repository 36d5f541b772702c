// A tournament's table.
#include "pitlog/stats/standings.h"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "pitlog/queries/question.h"
#include "pitlog/store/names.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kLargestGrid = 500;      // players; it grows with their square
constexpr std::uint64_t kMostGamesInCell = 4;  // that are shown one by one

// "8½", and "8.5" in CSV.
TableCell points_cell(std::optional<double> points) {
  if (!points) return {};
  if (2 * *points != std::floor(2 * *points)) return TableCell::number(*points, 2);
  const auto whole = static_cast<std::uint64_t>(*points);
  const bool has_half = *points > static_cast<double>(whole);
  std::string text = has_half && whole == 0 ? "" : with_commas(whole);
  if (has_half) text += "½";
  return {text, fmt::format("{}", *points), {}};
}

// "1 1 ½ 0", or for many games the points out of their number.
TableCell games_cell(const Tally& tally) {
  TableCell cell = points_cell(points_of(tally));
  if (tally.finished() > kMostGamesInCell) {
    cell.shown += "/" + with_commas(tally.finished());
    return cell;
  }
  cell.shown = repeat("1 ", tally.south) + repeat("½ ", tally.draws) + repeat("0 ", tally.north);
  cell.shown.pop_back();
  return cell;
}

std::vector<TableCell> grid_cells(const StandingsTable& standings, std::size_t row) {
  std::vector<TableCell> cells(standings.rows.size(), TableCell{"·", "", {}});
  cells[row].shown = "×";
  for (const auto& [other, tally] : standings.rows[row].by_opponent) cells[other] = games_cell(tally);
  return cells;
}

void show_standings(Page& page, const StandingsTable& standings) {
  const std::vector<Standing>& rows = standings.rows;
  const bool has_grid = rows.size() <= kLargestGrid &&
                        std::ranges::any_of(rows, [](const Standing& row) { return !row.by_opponent.empty(); });
  const bool has_seeds = std::ranges::any_of(rows, [](const Standing& row) { return row.seed_difference != 0; });
  bool has_shared_place = false;
  for (std::size_t i = 0; i < rows.size(); ++i) has_shared_place = has_shared_place || rows[i].place != i + 1;
  Table table{{{"row", has_shared_place && has_grid ? TableColumn::number : TableColumn::csv_only},
               {say("place")},
               {say("player"), TableColumn::text},
               {say("points")},
               {say("games")},
               {say("direct")},
               {say("Sonneborn-Berger")},
               {say("seeds"), has_seeds ? TableColumn::number : TableColumn::csv_only}},
              {}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Standing& row = rows[i];
    const TableCell seeds{fmt::format("{:+}", row.seed_difference), std::to_string(row.seed_difference), {}};
    table.rows.push_back({TableCell::count(i + 1), TableCell::count(row.place), TableCell::text(row.name),
                          points_cell(points_of(row.tally)), TableCell::count(row.tally.finished()),
                          points_cell(row.direct_encounter), TableCell::number(row.sonneborn_berger, 2), seeds});
    if (!has_grid) continue;
    table.columns.push_back({std::to_string(i + 1)});
    for (TableCell& cell : grid_cells(standings, i)) table.rows.back().push_back(std::move(cell));
  }
  page.main_table(table);
  if (rows.empty()) {
    page.remark(say("No games with named players."));
    return;
  }
  page.remark(say("Ties go by the direct encounter, then Sonneborn-Berger, then the seed difference."));
  if (standings.unfinished > 0)
    page.remark(say("Not counted: {0}.", count_of(standings.unfinished, nouns::kUnfinishedGames)));
  if (rows.size() > kLargestGrid)
    page.remark(say("The grid is for up to {0} players; --format json has every result.", kLargestGrid));
}

void write_standings(JsonWriter& json, const StandingsTable& standings, std::size_t total) {
  const auto write_results = [&json](const Tally& tally) {
    json.field("points", points_of(tally)).field("games", tally.finished());
    json.field("wins", tally.south).field("draws", tally.draws).field("losses", tally.north);
  };
  json.begin_object().key("standings").begin_array();
  for (const Standing& row : standings.rows) {
    json.begin_object().field("place", row.place).field("name", row.name);
    write_results(row.tally);
    json.field("direct_encounter", row.direct_encounter).field("sonneborn_berger", row.sonneborn_berger);
    json.field("seed_difference", row.seed_difference).key("opponents").begin_array();
    for (const auto& [other, tally] : row.by_opponent) {
      json.begin_object().field("name", standings.rows[other].name);
      write_results(tally);
      json.end_object();
    }
    json.end_array().end_object();
  }
  json.end_array().field("unfinished", standings.unfinished).field("total", total).end_object();
}

class StandingsQuestion final : public Question {
 public:
  StandingsQuestion()
      : Question("standings", message("Places, points, tie-breaks and the grid"),
                 {"pitlog stats standings club.db --since 2026"}) {
    options.number("--top", "Show only the first players", 0, INT32_MAX, top_);
  }

  void show(Page& page) const override {
    const std::size_t total = table_.rows.size();
    show_standings(page, shortened());
    if (top_ < total) page.remark(say("The first {0} of {1} players are shown.", top_, total));
    const auto row = std::ranges::find(table_.rows, player_, &Standing::name);
    if (row != table_.rows.end()) page.remark(say("{0} is in place {1} of {2}.", player_, row->place, total));
  }

  void write(JsonWriter& json) const override { write_standings(json, shortened(), table_.rows.size()); }

 private:
  void answer(const Connection& sql, const Filter& filter) override {
    table_ = rank_players(load_pairings(sql, for_whole_table(sql, filter)));
    if (filter.player) player_ = player_name(sql, *filter.player);
  }

  // Under --top, the games against each other stay only if they fit a screen.
  [[nodiscard]] StandingsTable shortened() const {
    constexpr std::size_t kLargestShortGrid = 64;
    StandingsTable table = table_;
    if (top_ == SIZE_MAX) return table;
    table.rows.resize(std::min(table.rows.size(), top_));
    const std::size_t in_grid = table.rows.size() <= kLargestShortGrid ? table.rows.size() : 0;
    for (Standing& row : table.rows) row.by_opponent.erase(row.by_opponent.lower_bound(in_grid), row.by_opponent.end());
    return table;
  }

  std::size_t top_ = SIZE_MAX;
  StandingsTable table_;
  std::string player_;
};

}  // namespace

std::unique_ptr<Question> make_standings_question() { return std::make_unique<StandingsQuestion>(); }

}  // namespace pitlog
