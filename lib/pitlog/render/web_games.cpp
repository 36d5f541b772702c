#include "pitlog/render/web_games.h"

#include "pitlog/games/catalogue.h"
#include "pitlog/records/date.h"
#include "pitlog/render/grade_view.h"
#include "pitlog/render/svg_board.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/board_view.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/rules/terminations.h"

namespace pitlog {
namespace {

// South's value after `ply`. The grades of that ply and of the next both tell it, and a proved one is preferred.
void write_curve_point(JsonWriter& json, const GameView& game, std::size_t ply) {
  const Grade* own = game.grades().grade(ply);
  const Grade* next = game.grades().grade(ply + 1);
  const bool by_next = next != nullptr && (next->is_proved() || own == nullptr);
  const Grade* grade = by_next ? next : own;
  if (grade == nullptr) return;
  const int value = by_next ? grade->value_before() : grade->value;
  const Side side = game.position(by_next ? ply : ply - 1).mover();
  json.field(grade->is_proved() ? "value" : "estimate", side == Side::south ? value : -value);
}

void write_web_ply(JsonWriter& json, const GameView& game, std::size_t ply) {
  const auto if_any = [&json](std::string_view name, const std::string& text) {
    if (!text.empty()) json.field(name, text);
  };
  write_board(json.begin_object().key("board"), game.position(ply));
  json.field("story", game.story(ply));
  if (ply > 0) json.field("move", to_string(game.record().plies[ply - 1].move));
  if_any("comment", game.comment(ply));
  if_any("mark", grade_mark(game, ply));
  if_any("remark", grade_remark(game, ply));
  if_any("race", race_remark(game, ply));
  write_curve_point(json, game, ply);
  const Grade* grade = game.grades().grade(ply);
  if (grade != nullptr && grade->loss > 0 && grade->better != Move()) json.field("better", to_string(grade->better));
  json.end_object();
}

void write_web_option(JsonWriter& json, const RuleOption& option) {
  json.begin_object().field("name", option.name);
  if (option.values.empty()) {
    json.field("label", say(option.meaning)).field("least", option.least).field("most", option.most);
  }
  json.key("meanings").begin_object();
  for (const auto& [name, meaning] : option.values) json.field(name, say(meaning));
  json.end_object().end_object();
}

void write_web_preset(JsonWriter& json, const Preset& preset) {
  const RuleSet rules = RuleSet::parse(preset.name);
  json.begin_object().field("name", preset.name);
  json.field("title", say(preset.title.empty() ? facts_of(rules).title : preset.title)).key("values").begin_object();
  for (const RuleOption& option : options_of(preset.game)) json.field(option.name, rules.option(option.name));
  json.end_object().end_object();
}

}  // namespace

void write_web_catalogues(JsonWriter& json) {
  json.begin_array();
  for (const GameFacts& facts : kAllFacts) {
    json.begin_object().field("name", facts.name).field("title", say(facts.title)).key("presets").begin_array();
    for (const Preset& preset : catalogue_of(facts.game).presets) write_web_preset(json, preset);
    json.end_array().key("options").begin_array();
    for (const RuleOption& option : options_of(facts.game)) write_web_option(json, option);
    json.end_array().end_object();
  }
  json.end_array();
}

void write_web_picture(JsonWriter& json, const RuleSet& rules, Side nearest) {
  const Position start(rules);
  json.begin_object()
      .field("svg", draw_svg(start, {nearest}))
      .field("has_margins", facts_of(rules).values == Values::margin);
  if (facts_of(rules).moves == MoveKind::ball) json.field("upright", draw_svg(start, {nearest, /*is_upright=*/true}));
  json.end_object();
}

void write_board(JsonWriter& json, const Position& position) {
  const BoardView board(position);
  json.begin_object().field("text", position.text());
  json.field("mover", board.mover ? std::optional(to_string(*board.mover)) : std::nullopt).key("seeds").begin_array();
  std::vector<std::pair<std::string, Side>> owners;
  for (const Side row : {Side::south, Side::north}) {
    json.begin_array();
    if (board.stores) json.value(board.stores->of(row));
    for (int column = 0; column < board.columns(); ++column) {
      const auto& [seeds, owner] = board.at(row, column);
      if (board.stores) json.value(seeds);
      if (!owner) continue;
      owners.emplace_back(
          board.stores ? place_of_pit({row, column + 1}) : to_string(Cell{column, static_cast<int>(row)}), *owner);
    }
    json.end_array();
  }
  json.end_array().key("owners").begin_object();
  for (const auto& [place, owner] : owners) json.field(place, to_string(owner));
  json.end_object().end_object();
}

void write_web_heading(JsonWriter& json, std::int64_t id, const GameView& game) {
  const Record& record = game.record();
  json.field("id", id).field("rules", record.rules.name());
  json.field("south", record.south).field("north", record.north);
  json.field("event", record.event).field("round", record.round).field("date", to_string(record.date));
  json.field("result", to_string(record.result)).field("score", record.score ? to_string(*record.score) : "");
  json.field("termination", record.termination).field("reason", describe_termination(record.termination));
  json.field("length", game.plies()).field("graded", !game.grades().plies.empty());
  write_ratings(json, record);
}

void write_web_game(JsonWriter& json, std::int64_t id, const GameView& game) {
  write_web_heading(json.begin_object(), id, game);
  json.field("is_set_up", game.record().set_up.has_value()).key("plies").begin_array();
  for (std::size_t ply = 0; ply <= game.plies(); ++ply) write_web_ply(json, game, ply);
  json.end_array();
  if (const auto losing = describe_losing_move(game)) {
    json.key("losing").begin_object().field("ply", losing->ply).field("sentence", losing->sentence);
    json.array("lines", losing->lines).end_object();
  }
  json.end_object();
}

}  // namespace pitlog
