#include "pitlog/render/game_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "pitlog/records/date.h"
#include "pitlog/render/board.h"
#include "pitlog/render/grade_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

GameView::GameView(Record record, Grades grades)
    : record_(std::move(record)), grades_(std::move(grades)), positions_(positions_of(record_)) {}

const Note* GameView::note(std::size_t ply) const {
  const auto found = std::partition_point(record_.notes.begin(), record_.notes.end(),
                                          [ply](const Note& each) { return static_cast<std::size_t>(each.ply) < ply; });
  return found != record_.notes.end() && static_cast<std::size_t>(found->ply) == ply ? &*found : nullptr;
}

std::string GameView::players() const {
  const auto player = [&](const std::string& name, Side side) {
    return name.empty() ? side_name(side) : fmt::format("{} ({})", name, side_name(side));
  };
  return say("{0} against {1}", player(record_.south, Side::south), player(record_.north, Side::north));
}

std::string GameView::story(std::size_t ply) const {
  std::string text = ply == 0 ? say("Start") : describe_move(positions_[ply - 1], record_.plies[ply - 1].move);
  const Note* noted = note(ply);
  return noted != nullptr && !noted->annotation.empty() ? text + ' ' + noted->annotation : text;
}

std::string GameView::comment(std::size_t ply) const { return note(ply) != nullptr ? note(ply)->comment : ""; }

std::string GameView::ending() const {
  std::string text = describe_result(record_.result);
  if (record_.score) text += ", " + to_string(*record_.score);
  if (!record_.termination.empty()) text += ", " + describe_termination(record_.termination);
  return fmt::format("{} ({})", text, to_string(record_.result));
}

std::string GameView::heading(const Style& style) const {
  std::string text = style.paint(printable(players()), Colour::bold) + '\n';
  const auto line = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) text += printable(fmt::format("{}: {}", name, value)) + '\n';
  };
  line(say("Rules"), record_.rules.name());
  line(say("Event"), record_.event);
  line(say("Round"), record_.round);
  line(say("Date"), to_string(record_.date));
  for (const Tag& tag : record_.tags) line(say("Tag {0}", tag.name), tag.value);
  return text;
}

std::string GameView::frame(std::size_t ply, const Style& style) const {
  assert(ply <= plies());
  std::string text = (ply == 0 ? "" : fmt::format("{}. ", ply)) + printable(story(ply)) + '\n';
  if (const std::string remark = grade_remark(*this, ply); !remark.empty()) {
    const std::string mark = grade_mark(*this, ply);
    text += style.paint(fmt::format("   {} {}", mark, remark), mark.ends_with('?') ? Colour::red : Colour::dim) + '\n';
  }
  if (const std::string race = race_remark(*this, ply); !race.empty()) text += "   " + race + '\n';
  if (const std::string said = comment(ply); !said.empty()) {
    for (const std::string_view line : split(said, '\n')) {
      text += style.paint("   > " + printable(line), Colour::green) + '\n';
    }
  }
  return text + draw_board(positions_[ply], style, &positions_[ply == 0 ? 0 : ply - 1]);
}

void GameView::write_json(JsonWriter& json, std::optional<std::size_t> only) const {
  json.begin_object().field("rules", record_.rules.name()).field("start", positions_[0].text());
  if (!record_.south.empty()) json.field("south", record_.south);
  if (!record_.north.empty()) json.field("north", record_.north);
  if (only) json.field("position", positions_[*only].text());
  json.key("plies").begin_array();
  for (std::size_t ply = 1; ply <= plies(); ++ply) {
    if (only && ply != *only) continue;
    const Ply played = record_.plies[ply - 1];
    json.begin_object().field("ply", ply).field("side", to_string(played.side)).field("move", to_string(played.move));
    json.field("position", positions_[ply].text());
    if (!comment(ply).empty()) json.field("comment", comment(ply));
    write_grade(json, *this, ply);
    json.end_object();
  }
  json.end_array().field("result", to_string(record_.result));
  if (const auto score = record_.score) {
    json.array("score", std::array{score->south, score->north});
  } else {
    json.key("score").null();
  }
  if (!record_.termination.empty()) json.field("termination", record_.termination);
  write_losing_move(json, *this);
  json.end_object();
}

void print_game(const GameView& game, std::optional<std::size_t> only, const Style& style, Output& out) {
  const std::size_t first = only.value_or(0);
  const std::size_t last = only.value_or(game.plies());
  out.write(game.heading(style));
  for (std::size_t ply = first; ply <= last; ++ply) out.write('\n' + game.frame(ply, style));
  if (only) out.print("{}\n", game.position(*only).text());
  if (last == game.plies()) out.print("\n{}\n", printable(say("Result: {0}", game.ending())));
  const std::string loss = only ? "" : losing_move_text(game, style);
  if (!loss.empty()) out.write('\n' + loss);
}

void show_saved_game(Page& page, const GameView& game, std::int64_t id, const Style& style) {
  std::string lines = game.heading(style);
  lines += printable(say("Result: {0}", game.ending())) + '\n';
  lines += say("Saved as game {0}.", id) + '\n';
  page.picture(lines);
}

void write_saved_game(JsonWriter& json, std::int64_t id) {
  json.begin_object().field("game", id == 0 ? std::nullopt : std::optional(id)).end_object();
}

}  // namespace pitlog
