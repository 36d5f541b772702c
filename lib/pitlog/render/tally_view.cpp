#include "pitlog/render/tally_view.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "pitlog/records/stated_ratings.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/stats/estimates.h"
#include "pitlog/support/messages.h"

namespace pitlog {

void write_tally(JsonWriter& json, const Tally& tally) {
  json.field("games", tally.games())
      .field("south", tally.south)
      .field("draws", tally.draws)
      .field("north", tally.north);
  json.field("unfinished", tally.unfinished);
}

void write_score(JsonWriter& json, const Tally& tally, Side side) {
  if (const auto score = score_estimate(tally, side)) {
    json.field("score_share", score->value).field("low", score->low).field("high", score->high);
  } else {
    json.key("score_share").null().key("low").null().key("high").null();
  }
}

TableCell result_bar(const Tally& tally, Side side, const Style& style) {
  constexpr std::uint64_t kWidth = 20;
  if (tally.finished() == 0) return {};
  const auto cells = [&](std::uint64_t games) {
    // Their share of the width, rounded to the nearest.
    return (2 * games * kWidth + tally.finished()) / (2 * tally.finished());
  };
  const std::uint64_t won = cells(tally.wins(side));
  const std::uint64_t not_lost = cells(tally.wins(side) + tally.draws);
  const std::array<std::string, 3> parts{repeat("█", won), repeat("▒", not_lost - won), repeat("░", kWidth - not_lost)};
  return {parts[0] + parts[1] + parts[2],
          {},
          style.paint(parts[0], Colour::green) + parts[1] + style.paint(parts[2], Colour::red)};
}

void add_score_columns(std::vector<TableColumn>& columns) {
  columns.insert(columns.end(), {{say("score")},
                                 {say("95% interval"), TableColumn::picture},
                                 {"low", TableColumn::csv_only},
                                 {"high", TableColumn::csv_only}});
}

void add_score_cells(std::vector<TableCell>& row, const Tally& tally, Side side) {
  constexpr std::size_t kScoreColumns = 4;
  const auto score = score_estimate(tally, side);
  if (!score) {
    row.resize(row.size() + kScoreColumns);
    return;
  }
  row.insert(row.end(),
             {TableCell::percent(score->value),
              {fmt::format(fmt::runtime(say("{:5.1f} to {:.1f}")), score->low * 100, score->high * 100), {}, {}},
              TableCell::percent(score->low),
              TableCell::percent(score->high)});
}

void remark_on_repeats(Page& page, double share) {
  if (share < kManyRepeats) return;
  page.remark(
      say("About {0}% of these games are exact repeats, so the intervals are too narrow. --distinct counts each once.",
          fmt::format("{:.0f}", share * 100)));
}

TableCell termination_cell(std::string_view termination) {
  if (spoken_language() == Language::english) return TableCell::text(termination);
  return TableCell::text(describe_termination(termination));
}

std::string player_or_side(const Record& game, Side side) {
  const std::string& name = side == Side::south ? game.south : game.north;
  return name.empty() ? side_name(side) : name;
}

void write_mover(JsonWriter& json, const Record& game, Side side) {
  const std::string& name = side == Side::south ? game.south : game.north;
  json.field("side", to_string(side)).field("mover", name.empty() ? std::nullopt : std::optional(name));
}

TableCell move_cell(const Position& position, Move move) {
  TableCell cell = TableCell::text(to_string(move));
  cell.shown = written_move(position, move);
  return cell;
}

std::string verdict_in_words(Shift shift, Shift good) {
  if (shift == Shift::too_few) return say("too few games to say");
  if (shift == Shift::unclear) return say("no clear change");
  return shift == good ? say("better") : say("worse");
}

std::string_view verdict_code(Shift shift, Shift good) {
  if (shift == Shift::too_few) return "too-few-games";
  if (shift == Shift::unclear) return "unclear";
  return shift == good ? "better" : "worse";
}

TableCell group_cell(const GameGroups& groups, const std::string& label) {
  return groups.are_months() ? TableCell::word(label) : TableCell::text(label);
}

TableCell rating_cell(std::uint64_t rating) {
  return rating == 0 ? TableCell{} : TableCell::text(std::to_string(rating));
}

void write_ratings(JsonWriter& json, const Record& game) {
  const StatedRatings ratings = StatedRatings::of(game);
  if (ratings.south != 0) json.field("south_rating", ratings.south);
  if (ratings.north != 0) json.field("north_rating", ratings.north);
  if (ratings.mean() != 0) json.field("rating", ratings.mean());
}

}  // namespace pitlog
