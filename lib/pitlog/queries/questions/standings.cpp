// A tournament's table.
#include "pitlog/stats/standings.h"
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>
#include <set>
#include "pitlog/queries/question.h"
#include "pitlog/stats/rounds.h"
#include "pitlog/store/names.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/error.h"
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
  TableCell cell = TableCell::count(whole);
  if (*points == static_cast<double>(whole)) return cell;
  if (whole == 0) cell.shown.clear();
  cell.shown += "½";
  cell.raw += ".5";
  return cell;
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

void add_grid_cells(std::vector<TableCell>& cells, const StandingsTable& standings, std::size_t row) {
  const std::size_t first = cells.size();
  cells.resize(first + standings.rows.size(), TableCell{"·", "", {}});
  cells[first + row].shown = "×";
  for (const Encounter& met : standings.rows[row].by_opponent)
    cells[first + met.opponent] = games_cell(met.tally.tally());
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
    add_grid_cells(table.rows.back(), standings, i);
  }
  page.main_table(table);
  if (rows.empty()) {
    page.remark(say("No games with named players."));
    return;
  }
  page.remark(say("Ties go by the direct encounter, then Sonneborn-Berger, then the seed difference."));
  if (standings.unfinished > 0)
    page.remark(say("Not counted: {0}.", count_of(standings.unfinished, nouns::kUnfinishedGames)));
  if (standings.of_earlier_versions > 0) {
    page.remark(say("Not counted: {0} of bots that have changed since.",
                    count_of(standings.of_earlier_versions, nouns::kGames)));
  }
  if (rows.size() > kLargestGrid)
    page.remark(say("The grid is for up to {0} players; --format json has every result.", kLargestGrid));
}

// One player's game of a round.
struct RoundSeat {
  const RoundGame* game;
  Side side;

  [[nodiscard]] const std::string& opponent_name() const { return game->players[index_of(opponent(side))]; }
};
using SeatsByPlayer = std::map<std::string, std::vector<RoundSeat>>;

SeatsByPlayer seats_in(const std::vector<RoundGame>& games) {
  SeatsByPlayer seats;
  for (const RoundGame& game : games) {
    for (const Side side : {Side::south, Side::north}) seats[game.players[index_of(side)]].push_back({&game, side});
  }
  return seats;
}

// "3s1" is a win as South against row 3, "5n*" a game as North with no result yet, and "-1" a bye.
std::string seat_text(const RoundSeat& seat, const std::vector<Standing>& rows) {
  const std::optional<double> points = seat.game->points_of(seat.side);
  const std::string result = points ? points_cell(points).shown : "*";
  if (seat.game->is_bye()) return "-" + result;
  const auto row = std::ranges::find(rows, seat.opponent_name(), &Standing::name) - rows.begin();
  return fmt::format("{}{}{}", row + 1, to_string(seat.side)[0], result);
}

void show_rounds(Page& page, const std::vector<Standing>& rows, std::size_t shown,
                 const std::vector<RoundGame>& games) {
  constexpr std::size_t kMostRounds = 200;
  std::set<int> rounds;
  for (const RoundGame& game : games) rounds.insert(game.round);
  if (rounds.size() > kMostRounds) throw Error(say("the table is for up to {0} rounds; choose one event", kMostRounds));
  Table table{{{say("row")}, {say("place")}, {say("player"), TableColumn::text}}, {}};
  for (const int round : rounds) table.columns.push_back({round == 0 ? "?" : std::to_string(round)});
  table.columns.insert(table.columns.end(), {{say("points")}, {say("Buchholz")}, {say("Sonneborn-Berger")}});
  SeatsByPlayer seats = seats_in(games);
  for (const Standing& row : std::span(rows).first(std::min(shown, rows.size()))) {
    std::map<int, std::vector<std::string>> texts;
    for (const RoundSeat& seat : seats[row.name]) texts[seat.game->round].push_back(seat_text(seat, rows));
    std::vector<TableCell> cells{TableCell::count(table.rows.size() + 1), TableCell::count(row.place),
                                 TableCell::text(row.name)};
    for (const int round : rounds) cells.push_back(TableCell::text(fmt::to_string(fmt::join(texts[round], " "))));
    cells.insert(cells.end(), {points_cell(points_of(row.tally)), points_cell(row.buchholz),
                               TableCell::number(row.sonneborn_berger, 2)});
    table.rows.push_back(std::move(cells));
  }
  page.main_table(table);
  page.remark(say("A round has the opponent's row, s or n for the side, and the points. A dash is a bye."));
  page.remark(say("Ties go by the direct encounter, then Sonneborn-Berger, then the seed difference."));
}

void write_seats(JsonWriter& json, const std::vector<RoundSeat>& seats) {
  json.key("rounds").begin_array();
  for (const RoundSeat& seat : seats) {
    const RoundGame& game = *seat.game;
    json.begin_object().field("round", game.round == 0 ? std::nullopt : std::optional(game.round));
    json.field("game", game.id).field("side", to_string(seat.side));
    json.field("opponent", game.is_bye() ? std::nullopt : std::optional(seat.opponent_name()));
    json.field("points", game.points_of(seat.side)).end_object();
  }
  json.end_array();
}

void write_standings(JsonWriter& json, const StandingsTable& standings, std::size_t total, const SeatsByPlayer& seats) {
  const auto write_results = [&json](const Tally& tally) {
    json.field("points", points_of(tally)).field("games", tally.finished());
    json.field("wins", tally.south).field("draws", tally.draws).field("losses", tally.north);
  };
  json.begin_object().key("standings").begin_array();
  for (const Standing& row : standings.rows) {
    json.begin_object().field("place", row.place).field("name", row.name);
    write_results(row.tally);
    json.field("direct_encounter", row.direct_encounter).field("sonneborn_berger", row.sonneborn_berger);
    json.field("buchholz", row.buchholz).field("seed_difference", row.seed_difference);
    if (seats.contains(row.name)) write_seats(json, seats.at(row.name));
    json.key("opponents").begin_array();
    for (const Encounter& met : row.by_opponent) {
      json.begin_object().field("name", standings.rows[met.opponent].name);
      write_results(met.tally.tally());
      json.end_object();
    }
    json.end_array().end_object();
  }
  json.end_array().field("unfinished", standings.unfinished).field("total", total);
  json.field("of_earlier_versions", standings.of_earlier_versions).end_object();
}

class StandingsQuestion final : public Question {
 public:
  StandingsQuestion()
      : Question("standings", message("Places, points, tie-breaks and the grid"),
                 {"pitlog stats standings club.db --since 2026"}) {
    options.number("--top", "Show only the first players", 0, INT32_MAX, top_);
    options.flag("--by-round", "A column for each round, and Buchholz, in place of the grid", is_by_round_);
  }

  void show(Page& page) const override {
    const std::size_t total = table_.rows.size();
    is_by_round_ ? show_rounds(page, table_.rows, top_, games_) : show_standings(page, shortened());
    if (top_ < total) page.remark(say("The first {0} of {1} players are shown.", top_, total));
    const auto row = std::ranges::find(table_.rows, player_, &Standing::name);
    if (row != table_.rows.end()) page.remark(say("{0} is in place {1} of {2}.", player_, row->place, total));
  }

  void write(JsonWriter& json) const override {
    write_standings(json, shortened(), table_.rows.size(), seats_in(games_));
  }

 private:
  void answer(const Connection& sql, const Filter& filter) override {
    table_ = rank_players(load_pairings(sql, for_whole_table(sql, filter)));
    if (is_by_round_) games_ = load_rounds(sql, for_whole_table(sql, filter));
    if (filter.player) player_ = player_name(sql, *filter.player);
  }

  // Under --top, the games against each other stay only if they fit a screen.
  [[nodiscard]] StandingsTable shortened() const {
    constexpr std::size_t kLargestShortGrid = 64;
    const std::span first = std::span(table_.rows).first(std::min(table_.rows.size(), top_));
    StandingsTable table{{first.begin(), first.end()}, table_.unfinished, table_.of_earlier_versions};
    if (top_ == SIZE_MAX) return table;
    const std::size_t in_grid = table.rows.size() <= kLargestShortGrid ? table.rows.size() : 0;
    for (Standing& row : table.rows)
      std::erase_if(row.by_opponent, [&](const Encounter& met) { return met.opponent >= in_grid; });
    return table;
  }

  std::size_t top_ = SIZE_MAX;
  bool is_by_round_ = false;

  StandingsTable table_;
  std::vector<RoundGame> games_;
  std::string player_;
};

}  // namespace

std::unique_ptr<Question> make_standings_question() { return std::make_unique<StandingsQuestion>(); }

}  // namespace pitlog
