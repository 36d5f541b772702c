#include "pitlog/rules/phrases.h"

#include <vector>

#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

std::string reason_for(const Position& position, Move move, const std::string& written) {
  const std::string side = side_name(position.mover());
  switch (position.refusal(move)) {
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
  }
  return {};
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

}  // namespace

std::string list_legal_moves(const Position& position, const MoveSpeller& spell) {
  std::vector<std::string> moves;
  for (const Move move : position.legal_moves()) moves.push_back(spell ? spell(move) : to_string(move));
  return say("{0} can play {1}", side_name(position.mover()), list_in_words(moves, say("or")));
}

std::string explain_refusal(const Position& position, Move move, const MoveSpeller& spell) {
  std::string reason = reason_for(position, move, spell ? spell(move) : to_string(move));
  return position.over() ? reason : reason + "; " + list_legal_moves(position, spell);
}

std::string describe_move(const Position& position, Move move) {
  Position after = position;
  const Effect effect = after.play(move);
  const std::string side = side_name(position.mover());
  std::string text;
  if (move.is_sowing()) text = describe_sowing(position.mover(), move, effect);
  if (move.is_ball()) text = describe_ball(side, move, effect.hops);
  if (move == Move::swap()) text = say("North swaps: the board turns round");
  if (move == Move::pass()) text = say("{0} has no move and passes", side);
  for (const Side taker : {Side::south, Side::north}) {
    if (effect.swept.of(taker) == 0) continue;
    text += say("; final sweep: {0} takes {1}", side_name(taker), effect.swept.of(taker));
  }
  return after.over() ? text + say("; game over") : text;
}

std::string describe_result(Result result) {
  if (result == Result::unfinished) return say("unfinished");
  if (result == Result::draw) return say("draw");
  return say("{0} wins", side_name(result == Result::south_wins ? Side::south : Side::north));
}

}  // namespace pitlog
