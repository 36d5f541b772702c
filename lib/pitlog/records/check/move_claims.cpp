#include "pitlog/records/check/move_claims.h"

#include <cassert>

#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"

namespace pitlog {

std::string MoveClaims::explain(const RawPly& ply, const Position& before) const {
  const Side mover = before.mover();
  const Move move = ply.token.move(mover, notation_, before.rules());
  Position after = before;
  const Effect effect = after.play(move);
  const FalseClaim claim = with_board(after, [&](const auto& board) { return judge(ply, mover, effect, board); });
  assert(claim != FalseClaim::none);
  std::string truth = say("it captures {0}", effect.captured);
  if (claim == FalseClaim::landing) {
    const Pit last{effect.capture_row, effect.capture_pit};
    truth =
        say("the last of its {0} falls in {1}'s {2}", effect.sown, side_name(last.row), pit_name(before.rules(), last));
  } else if (claim == FalseClaim::store) {
    truth = say("{0}'s store then has {1}", side_name(mover), after.score()->of(mover) - effect.swept.of(mover));
  } else if (claim != FalseClaim::seeds_taken) {
    truth = effect.marks_pit ? say("it makes a tuzdyk") : say("it makes no tuzdyk");
  }
  return say("{0} would be {1}, since {2}", ply.text(), write_like(ply.token, Notation::pits, before, move), truth);
}

std::string write_like(Token like, Notation notation, const Position& before, Move move) {
  const RuleSet& rules = before.rules();
  if (notation != Notation::pits || !like.is_in(facts_of(rules).style)) {
    return Token::of(move, before.mover(), notation, rules.pits()).text();
  }
  if (!like.is_cells()) return written_move(before, move);
  const Effect effect = Position(before).play(move);
  return Token::cells(cell_of({before.mover(), move.pit()}, rules.pits()),
                      cell_of({effect.capture_row, effect.capture_pit}, rules.pits()))
      .text();
}

}  // namespace pitlog
