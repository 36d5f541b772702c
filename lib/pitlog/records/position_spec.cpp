#include "pitlog/records/position_spec.h"

#include <algorithm>
#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/records/check/judged_record.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"

namespace pitlog {

RuleSet PositionSpec::usual_rules() const {
  RawRecord raw;
  read_moves(moves, 0, raw);
  const bool names_cells = !raw.plies.empty() && raw.plies[0].token.is_cells();
  return default_rules(names_cells ? MoveKind::ball : MoveKind::sowing);
}

Position PositionSpec::resolve(const RuleSet& rules) const {
  const Position start = position.empty() ? Position(rules) : Position::parse(rules, position);
  if (!with_board(start, []<class B>(const B& board) { return GameOf<B>::can_occur(board); })) {
    const std::string why = start.over()
                                ? say("it is marked as finished, but no game ends so; put s or n for the side to move")
                                : say("the game is over there, so no side is to move");
    throw Error(say("{0} cannot come up under {1}: {2}", start.text(), rules.name(), why));
  }
  RawRecord raw;
  read_moves(moves, 0, raw);
  const Referee referee(start);
  std::vector<Ply> played;
  const Verdict verdict = referee.judge(raw, {}, Notation::pits, played);
  if (verdict.fault) raw.findings.push_back(explain_fault({raw, {}, referee, Notation::pits, played, verdict}));
  if (raw.findings.empty()) return referee.position_after(played, played.size());
  const Diagnostic& fault = raw.findings[0].diagnostic;
  throw Error(
      say("--moves, ply {0} under {1}: {2}", std::max<std::uint64_t>(fault.ply, 1), rules.name(), fault.message));
}

}  // namespace pitlog
