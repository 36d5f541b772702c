#include "pitlog/records/check/judged_record.h"

#include <fmt/format.h>

#include <utility>

#include "pitlog/records/check/logged_boards.h"
#include "pitlog/records/check/move_claims.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

std::string ending_of(const Verdict& verdict) {
  return fmt::format("{}{}", to_string(verdict.result), verdict.score ? " (" + to_string(*verdict.score) + ")" : "");
}

std::string why_wrong_side(const JudgedRecord& judged, const Position& position, const RawPly& ply) {
  const std::string mover = side_name(position.mover());
  const std::string other = side_name(opponent(position.mover()));
  const bool again = !judged.played.empty() && judged.played.back().side == position.mover();
  const std::string since = again ? say(" again, since its last seed fell in its store") : "";
  if ((ply.claims & RawPly::kSameSide) != 0 && !again) {
    return say("'-' says that {0} moves again, but ply {1} earned no extra move", other, judged.played.size());
  }
  if ((ply.claims & RawPly::claim_for(opponent(position.mover()))) != 0) {
    return say("the record gives this ply to {0}, but {1} is to move", other, mover) + since;
  }
  return say("pit {0} is {1}'s, but {2} is to move", ply.token.text(), other, mover) + since;
}

std::string explain_move(const JudgedRecord& judged, const Position& position, const RawPly& ply) {
  if (judged.verdict.fault == Code::move_after_end) {
    return say("{0} is played after the end: the game was over at ply {1}, {2}", ply.token.text(), judged.played.size(),
               ending_of(judged.verdict));
  }
  if (judged.verdict.fault == Code::move_mismatch)
    return MoveClaims(judged.record, judged.notation).explain(ply, position);
  const Move tried = ply.token.move(position.mover(), judged.notation, judged.rules());
  const bool is_in_own_style = judged.notation == Notation::pits && ply.token.is_in(facts_of(judged.rules()).style);
  const MoveSpeller spell = [&](Move move) {
    if (move != tried) return write_like(ply.token, judged.notation, position, move);
    return is_in_own_style && tried != Move() ? move_name(position, move) : ply.token.text();
  };
  const std::string legal = list_legal_moves(position, spell);
  if (judged.verdict.fault == Code::wrong_side) return why_wrong_side(judged, position, ply) + "; " + legal;
  if (tried == Move() && ply.token.is_cells()) {
    return say("{0} leaves the board", ply.token.text()) + "; " + legal;
  }
  return explain_refusal(position, tried, spell);
}

Finding explain_unreached_board(const JudgedRecord& judged) {
  const Span& board = judged.verdict.board->position;
  const Position before = judged.referee.position_after(judged.played, judged.played.size());
  Diagnostic diagnostic = make_diagnostic(
      Code::position_mismatch, say("no move leads from {0} to this board", before.text()), judged.played.size() + 1);
  diagnostic.board = before;
  for (const Move move : before.legal_moves()) {
    diagnostic.hints = name_bugs(board.text, before, move, judged.record.loose_boards);
    if (!diagnostic.hints.empty()) break;
  }
  return {board.at, std::move(diagnostic)};
}

Finding explain_report(const JudgedRecord& judged) {
  const Score score = *judged.claims.score;
  if (judged.verdict.fault == Code::result_mismatch) {
    return {place_of_result(judged.record),
            make_diagnostic(Code::result_mismatch,
                            say("the record says {0}, but its score {1} makes it {2}", to_string(judged.claims.result),
                                to_string(score), to_string(score.result())))};
  }
  const int stored = score.south + score.north;
  const int seeds = total_seeds(judged.referee.start());
  Diagnostic diagnostic =
      make_diagnostic(Code::score_mismatch, say("the score {0} counts {1}, but {2} has {3}", to_string(score),
                                                count_of(stored, nouns::kSeeds), judged.rules().name(), seeds));
  if (stored < seeds) diagnostic.hints.emplace_back(say("a game that stops early needs a Termination"));
  return {judged.record[Field::score].at, std::move(diagnostic)};
}

Finding explain_board(const JudgedRecord& judged) {
  const RawBoard& board = *judged.verdict.board;
  const std::size_t plies = judged.verdict.plies;
  if (board.ply != plies) {
    return {board.position.at, make_diagnostic(Code::position_mismatch,
                                               say("the record has {0} but more positions; give one after each ply",
                                                   count_of(plies, nouns::kPlies)))};
  }
  const Position after = judged.referee.position_after(judged.played, plies);
  const bool loose = judged.record.loose_boards;
  Diagnostic diagnostic = make_diagnostic(
      Code::position_mismatch,
      say("the logged board should be {0}: {1}", after.text(), describe_differences(board.position.text, after, loose)),
      plies);
  if (plies > 0) {
    const Position before = judged.referee.position_after(judged.played, plies - 1);
    diagnostic.board = before;
    diagnostic.hints = name_bugs(board.position.text, before, judged.played[plies - 1].move, loose);
    if (board.position.text == before.text()) {
      diagnostic.hints.emplace_back(say("this is the position before the ply; log the one after it"));
    }
  }
  return {board.position.at, std::move(diagnostic)};
}

std::string explain_result(const JudgedRecord& judged, const Position& last) {
  const std::string_view claimed = to_string(judged.claims.result);
  if (judged.verdict.stop != Stop::majority) {
    return say("the record says {0}, but the moves end {1}", claimed, ending_of(judged.verdict));
  }
  const Side leader = judged.verdict.result == Result::south_wins ? Side::south : Side::north;
  return say("the record says {0}, but {1}'s store holds {2} of the {3} seeds, which makes it {4}", claimed,
             side_name(leader), last.score()->of(leader), total_seeds(last), to_string(judged.verdict.result));
}

}  // namespace

std::optional<Referee> referee_for(const RawRecord& record, const RuleSet& rules) {
  const std::string_view set_up = record[Field::position].text;
  try {
    return Referee(set_up.empty() ? Position(rules) : Position::set_up(rules, set_up));
  } catch (const RulesError&) {
    return std::nullopt;
  }
}

Offset place_of_result(const RawRecord& record) {
  const Span& tag = record[Field::result];
  return tag.text.empty() || tag.text == "*" ? record.marker.at : tag.at;
}

Finding explain_fault(const JudgedRecord& judged) {
  const Verdict& verdict = judged.verdict;
  if (verdict.fault == Code::position_mismatch) {
    return judged.record.has_only_boards() ? explain_unreached_board(judged) : explain_board(judged);
  }
  if (verdict.stop == Stop::reported) return explain_report(judged);
  const Position last = judged.referee.position_after(judged.played, verdict.plies);
  Finding finding{};
  if (verdict.has_move_fault()) {
    const RawPly& ply = judged.record.plies[verdict.plies];
    finding = {ply.at, make_diagnostic(*verdict.fault, explain_move(judged, last, ply), verdict.plies + 1)};
  } else if (verdict.fault == Code::result_mismatch) {
    finding = {place_of_result(judged.record), make_diagnostic(Code::result_mismatch, explain_result(judged, last))};
  } else {
    finding = {judged.record[Field::score].at,
               make_diagnostic(Code::score_mismatch, say("the record says {0}, but the moves end {1}",
                                                         to_string(*judged.claims.score), to_string(*verdict.score)))};
    if (judged.claims.score == Score{verdict.score->north, verdict.score->south}) {
      finding.diagnostic.hints.emplace_back(say("South's store comes first"));
    }
  }
  finding.diagnostic.board = last;
  return finding;
}

std::vector<std::pair<RawTurn, std::uint32_t>> misnumbered_turns(const RawRecord& record,
                                                                 const std::vector<Ply>& played) {
  std::vector<std::pair<RawTurn, std::uint32_t>> wrong;
  if (record.turns.empty() || played.empty()) return wrong;
  // Counted for every ply first: a loop from one turn to the next would end at a place that cannot be guessed.
  thread_local std::vector<std::uint32_t> turns_before;
  if (turns_before.size() < played.size()) turns_before.resize(played.size());
  std::uint32_t* const before = turns_before.data();
  std::uint32_t count = 0;
  for (std::uint32_t ply = 1; ply < played.size(); ++ply) {
    const bool opens_turn = played[ply].side < played[ply - 1].side;  // South after North
    count += static_cast<std::uint32_t>(opens_turn);
    before[ply] = count;
  }
  // A game from a set-up position may go on counting from where it was.
  const RawTurn& opening = record.turns[0];
  const bool set_up = !record[Field::position].text.empty() && opening.ply < played.size();
  const std::uint32_t first = set_up ? opening.number - before[opening.ply] : 1;
  for (const RawTurn& turn : record.turns) {
    if (turn.ply < played.size() && turn.number != first + before[turn.ply]) {
      wrong.emplace_back(turn, first + before[turn.ply]);
    }
  }
  return wrong;
}

}  // namespace pitlog
