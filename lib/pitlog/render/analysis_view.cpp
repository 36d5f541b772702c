#include "pitlog/render/analysis_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <vector>

#include "pitlog/render/board.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

bool has_outcomes(Game game) { return facts_of(game).values == Values::outcome; }

std::string describe(Game game, const Value& value) {
  if (!value.exact()) {
    return say("~{0} at depth {1}; proved only from {2} to {3}", with_sign(value.estimate), value.depth,
               with_sign(value.low), with_sign(value.high));
  }
  return value_text(game, value.low) +
         (value.plies > 0 ? say(" in {0}", count_of(static_cast<std::uint64_t>(value.plies), nouns::kPlies)) : "");
}

void write_bounds(JsonWriter& json, Game game, const Value& value) {
  write_value(json.key("value"), game, value.estimate);
  if (has_outcomes(game) && value.low != 0) json.field("plies", value.plies);
  if (!value.exact()) json.field("low", value.low).field("high", value.high).field("depth", value.depth);
}

}  // namespace

std::vector<std::string> texts_of(const std::vector<Move>& line) {
  std::vector<std::string> texts;
  texts.reserve(line.size());
  for (const Move move : line) texts.push_back(to_string(move));
  return texts;
}

std::string value_text(Game game, int value) {
  if (!has_outcomes(game)) return value == 0 ? "0" : fmt::format("{:+}", value);
  if (value == 0) return say("draw");
  return value > 0 ? say("win") : say("loss");
}

void write_value(JsonWriter& json, Game game, std::optional<int> value) {
  if (value && has_outcomes(game)) {
    const InEnglish as_json_has_it;
    json.value(value_text(game, *value));
  } else {
    json.value(value);
  }
}

void show_analysis(Page& page, const Analysis& analysis) {
  const Position& position = analysis.position;
  const Game game = position.rules().game();
  page.heading(fmt::format("{}, {}", position.rules().name(), position.text()));
  page.picture(draw_board(position, page.style()));
  page.remark(say("{0} for {1}: {2}", analysis.value.exact() ? say("Proved value") : say("Estimate"),
                  side_name(position.mover()), describe(game, analysis.value)));
  Table table{{{say("move"), TableColumn::text}, {say("value"), TableColumn::text}}, {}};
  for (const auto& [move, value] : analysis.moves) {
    table.rows.push_back({TableCell::text(written_move(position, move)), TableCell::text(describe(game, value))});
  }
  page.side_table(table);
  if (!analysis.line.empty()) page.remark(say("A best line: {0}", written_line(position, analysis.line)));
}

void write_analysis(JsonWriter& json, const Analysis& analysis) {
  const Game game = analysis.position.rules().game();
  json.begin_object()
      .field("rules", analysis.position.rules().name())
      .field("position", analysis.position.text())
      .field("exact", analysis.exact());
  write_bounds(json, game, analysis.value);
  json.key("moves").begin_array();
  for (const auto& [move, value] : analysis.moves) {
    json.begin_object().field("move", to_string(move));
    write_bounds(json, game, value);
    json.field("exact", value.exact()).end_object();
  }
  json.end_array().array("line", texts_of(analysis.line)).end_object();
}

}  // namespace pitlog
