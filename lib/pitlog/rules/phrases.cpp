#include "pitlog/rules/phrases.h"

#include <vector>

#include "pitlog/rules/dispatch.h"
#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

std::string reason_for(const Position& position, Move move, const std::string& written) {
  const std::string side = side_name(position.mover());
  const Refusal refusal = position.refusal(move);
  std::string in_own_words =
      with_game(position.rules().game(), [&]<class G>(G) { return G::explain(refusal, written); });
  if (!in_own_words.empty()) return in_own_words;
  switch (refusal) {
    case Refusal::none:
    case Refusal::game_over:
      return say("the game is over");
    case Refusal::other_game:
      return say("{0} is not a move in {1}", written, position.rules().name());
    case Refusal::no_such_pit:
      return say("there is no pit {0}", written);
    case Refusal::empty_pit:
      return say("pit {0} is empty", written);
    case Refusal::no_pie_rule:
      return say("{0} has no swap", position.rules().name());
    case Refusal::swap_not_now:
      return say("swap can only be North's first move");
    case Refusal::no_such_cell:
      return say("{0} leaves the board", written);
    case Refusal::no_own_ball:
      return say("{0} has no ball on {1}", side, to_string(move.from()));
    case Refusal::cell_taken:
      return say("{0} is taken", to_string(move.to()));
    case Refusal::diagonal:
      return say("{0} is diagonal", written);
    case Refusal::nothing_to_jump:
      return say("{0} is neither a step nor a jump over one ball", written);
    case Refusal::one_jump_only:
      return say("{0} is more than one jump, which needs jumps=chain", written);
    case Refusal::pass_with_moves:
      return say("pass is only for a side with no move");
    default:
      return say("the rules do not allow {0}", written);
  }
}

std::string describe_ball(const std::string& side, Move move, int hops) {
  if (hops == 0) return say("{0} steps {1}", side, to_string(move));
  if (hops == 1) return say("{0} jumps {1}", side, to_string(move));
  return say("{0} jumps {1}, over {2} balls", side, to_string(move), hops);
}

std::string describe_sowing(Side mover, Move move, const Effect& effect) {
  const std::string side = side_name(mover);
  std::string text = effect.sown == 1 ? say("{0} sows pit {1} (1 seed)", side, move.pit())
                                      : say("{0} sows pit {1} ({2} seeds)", side, move.pit(), effect.sown);
  if (effect.extra_move) text += say(": extra move");
  if (effect.captured == 0) return text;
  if (effect.capture_row == mover) {
    return text + say(": captures {0} at pit {1}", effect.captured, effect.capture_pit);
  }
  return text + say(": captures {0} at the opponent's pit {1}", effect.captured, effect.capture_pit);
}

std::string describe_in_usual_words(Side mover, Move move, const Effect& effect) {
  if (move.is_sowing()) return describe_sowing(mover, move, effect);
  if (move.is_ball()) return describe_ball(side_name(mover), move, effect.hops);
  return move == Move::swap() ? say("North swaps: the board turns round")
                              : say("{0} has no move and passes", side_name(mover));
}

}  // namespace

std::string pit_name(const RuleSet& rules, Pit pit) {
  return facts_of(rules).style == MoveStyle::letter ? std::string(1, letter_of(pit)) : std::to_string(pit.number);
}

std::string move_name(const Position& position, Move move) {
  return move.is_sowing() ? pit_name(position.rules(), {position.mover(), move.pit()}) : to_string(move);
}

std::string play_and_write(Position& position, Move move) {
  const Side mover = position.mover();
  const MoveStyle style = facts_of(position.rules()).style;
  std::string text = move_name(position, move);
  const Effect effect = position.play(move);
  if (style == MoveStyle::letter && effect.captured > 0) text += '+' + std::to_string(effect.captured);
  if (style != MoveStyle::landing) return text;
  text += std::to_string(effect.capture_pit);
  if (effect.marks_pit) return text + 'X';
  if (effect.captured == 0) return text;
  return text + '(' + std::to_string(position.score()->of(mover) - effect.swept.of(mover)) + ')';
}

std::string written_line(Position position, const std::vector<Move>& moves) {
  std::string text;
  for (const Move move : moves) text.append(text.empty() ? "" : " ").append(play_and_write(position, move));
  return text;
}

std::string list_legal_moves(const Position& position, const MoveSpeller& spell) {
  std::vector<std::string> moves;
  for (const Move move : position.legal_moves()) moves.push_back(spell ? spell(move) : move_name(position, move));
  return say("{0} can play {1}", side_name(position.mover()), list_in_words(moves, say("or")));
}

std::string explain_refusal(const Position& position, Move move, const MoveSpeller& spell) {
  std::string reason = reason_for(position, move, spell ? spell(move) : move_name(position, move));
  return position.over() ? reason : reason + "; " + list_legal_moves(position, spell);
}

std::string describe_move(const Position& position, Move move) {
  Position after = position;
  const Effect effect = after.play(move);
  std::string text = with_board(position, [move]<class B>(const B& board) { return GameOf<B>::describe(board, move); });
  if (text.empty()) text = describe_in_usual_words(position.mover(), move, effect) + describe_sweep(effect);
  return after.over() ? text + say("; game over") : text;
}

std::string describe_result(Result result) {
  if (result == Result::unfinished) return say("unfinished");
  if (result == Result::draw) return say("draw");
  return say("{0} wins", side_name(result == Result::south_wins ? Side::south : Side::north));
}

}  // namespace pitlog
