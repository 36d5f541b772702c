#include "pitlog/render/grade_view.h"

#include <fmt/format.h>
#include <array>

#include "pitlog/render/analysis_view.h"
#include "pitlog/render/board.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/solve/race.h"

namespace pitlog {
namespace {

bool has_margins(const GameView& game) { return facts_of(game.record().rules).values == Values::margin; }

// Whether the game is graded, and `ply` is one of its plies.
bool expects_grade(const GameView& game, std::size_t ply) { return ply > 0 && !game.grades().plies.empty(); }

std::string proved_mistake(const GameView& game, const Position& before, const Grade& grade) {
  std::string text =
      has_margins(game) ? say("A mistake: it gives away {0} of the final difference.", grade.loss) : say("A mistake.");
  if (grade.is_decisive()) {
    const bool was_drawn = grade.value_before() == 0;
    text += was_drawn ? say(" It loses a game that was drawn.") : say(" It throws away the win.");
  }
  if (grade.better != Move()) text += say(" Better is {0}.", written_move(before, grade.better));
  return text;
}

std::string estimated_mistake(const Position& before, const Grade& grade) {
  std::string text = say("Probably a mistake: it gives away ~{0} of the final difference.", grade.loss);
  if (grade.is_decisive()) text += say(" That seems to change the outcome.");
  if (grade.better != Move()) text += say(" {0} seems better.", written_move(before, grade.better));
  return text;
}

// A value in a sentence: "+4", or "~+4".
std::string marked_value(const GameView& game, const Grade& grade, int value) {
  return (grade.is_proved() ? "" : "~") + value_text(game.record().rules.game(), value);
}

// Best play after `first`, and how it ends if it goes so far.
std::string line_sentence(Position position, Move first, const std::vector<Move>& line, bool proved) {
  const std::string name = play_and_write(position, first);
  std::string text = name;
  for (const Move move : line) text += ' ' + play_and_write(position, move);
  if (position.over()) {
    const std::string score = position.score() ? ", " + to_string(*position.score()) : "";
    text += fmt::format(" ({}{})", describe_result(position.result()), score);
  } else {
    text += " …";
  }
  if (proved) return say("Best play with {0}: {1}", name, text);
  return say("~ Likely play with {0}: {1}", name, text);
}

}  // namespace

std::string grade_mark(const GameView& game, std::size_t ply) {
  if (!expects_grade(game, ply)) return "";
  const Grade* grade = game.grades().grade(ply);
  if (grade == nullptr) return "…";
  std::string mark = grade->is_proved() ? "" : "~";
  if (grade->loss > 0) mark += grade->is_decisive() ? "??" : "?";
  return mark;
}

std::string grade_remark(const GameView& game, std::size_t ply) {
  if (!expects_grade(game, ply)) return "";
  const Grade* grade = game.grades().grade(ply);
  if (grade == nullptr) return say("Not graded yet.");
  const Position& before = game.position(ply - 1);
  if (grade->is_proved()) return grade->loss > 0 ? proved_mistake(game, before, *grade) : "";
  return grade->loss > 0 ? estimated_mistake(before, *grade) : say("Not proved, but no move seems better.");
}

std::string race_remark(const GameView& game, std::size_t ply) {
  if (game.grades().plies.empty()) return "";
  const Position& position = game.position(ply);
  const std::optional<int> south = moves_to_finish(position, Side::south);
  if (!south) return "";
  std::string text =
      say("Moves to finish on an empty board: South {0}, North {1}.", *south, *moves_to_finish(position, Side::north));
  const int wasted = ply == 0 ? 0 : *moves_wasted(game.position(ply - 1), game.record().plies[ply - 1].move);
  if (wasted == 1) text += say(" That wastes a move.");
  if (wasted > 1) text += say(" That wastes {0} moves.", wasted);
  return text;
}

void write_grade(JsonWriter& json, const GameView& game, std::size_t ply) {
  if (!expects_grade(game, ply)) return;
  if (const Grade* grade = game.grades().grade(ply)) {
    const std::string prefix = grade->is_proved() ? "" : "estimated_";
    write_value(json.key(prefix + "value"), game.record().rules.game(), grade->value);
    json.field(prefix + "loss", grade->loss).field(prefix + "decisive", grade->is_decisive());
    if (grade->better != Move()) json.field(prefix + "better", to_string(grade->better));
  }
  if (const auto wasted = moves_wasted(game.position(ply - 1), game.record().plies[ply - 1].move)) {
    const Position& after = game.position(ply);
    json.array("to_finish", std::array{*moves_to_finish(after, Side::south), *moves_to_finish(after, Side::north)});
    json.field("wasted", *wasted);
  }
}

std::optional<LosingMove> describe_losing_move(const GameView& game) {
  const std::optional<std::size_t> ply = losing_ply(game.record(), game.grades());
  if (!ply) return std::nullopt;
  const Grade& grade = *game.grades().grade(*ply);
  const Position& before = game.position(*ply - 1);
  const Move played = game.record().plies[*ply - 1].move;
  const std::string loser = side_name(before.mover());
  LosingMove losing{*ply, grade.better, {}, {}};
  std::string& text = losing.sentence;
  if (grade.is_proved()) {
    text = say("{0} lost the game at ply {1}, by playing {2}.", loser, *ply, written_move(before, played));
  } else {
    text = say("~ {0} probably lost the game at ply {1}, by playing {2}.", loser, *ply, written_move(before, played));
  }
  if (has_margins(game)) {
    text += say(" The final lead under best play fell from {0} to {1}.",
                marked_value(game, grade, grade.value_before()), marked_value(game, grade, grade.value));
  }
  if (grade.better != Move()) {
    const std::string better = written_move(before, grade.better);
    text += grade.is_proved() ? say(" Better is {0}.", better) : say(" {0} seems better.", better);
  }
  const auto add_line = [&](Move first, const std::vector<Move>& line) {
    const bool is_known = first != Move() && (!line.empty() || after_move(before, first).over());
    if (is_known) losing.lines.push_back(line_sentence(before, first, line, grade.is_proved()));
  };
  add_line(played, grade.line);
  add_line(grade.better, grade.better_line);
  return losing;
}

std::string losing_move_text(const GameView& game, const Style& style) {
  const std::optional<LosingMove> losing = describe_losing_move(game);
  if (!losing) return "";
  std::string text = losing->sentence + '\n';
  text += draw_board(game.position(losing->ply - 1), style, nullptr, losing->better);
  for (const std::string& line : losing->lines) text += line + '\n';
  return text;
}

void write_losing_move(JsonWriter& json, const GameView& game) {
  const std::optional<std::size_t> ply = losing_ply(game.record(), game.grades());
  if (!ply) return;
  const Grade& grade = *game.grades().grade(*ply);
  json.key(grade.is_proved() ? "losing_move" : "estimated_losing_move").begin_object().field("ply", *ply);
  json.array("line", texts_of(grade.line));
  if (grade.better != Move()) {
    json.field("better", to_string(grade.better)).array("better_line", texts_of(grade.better_line));
  }
  json.end_object();
}

}  // namespace pitlog
