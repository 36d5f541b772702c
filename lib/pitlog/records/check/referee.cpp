#include "pitlog/records/check/referee.h"

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstring>

#include "pitlog/records/check/logged_boards.h"
#include "pitlog/records/check/move_claims.h"
#include "pitlog/rules/repetition.h"

namespace pitlog {
namespace {

// By value, so that the loop below can keep its position in registers.
template <Playable P>
[[gnu::noinline]] Code why_refused(P position, const RawPly& ply, Side previous, Notation notation) {
  if (position.over()) return Code::move_after_end;
  const RuleSet rules = position.rules();
  const bool others_pit = ply.token.move(position.mover(), notation, rules) == Move() &&
                          ply.token.move(opponent(position.mover()), notation, rules) != Move();
  return others_pit || claim_is_false(ply, position.mover(), previous) ? Code::wrong_side : Code::illegal_move;
}

template <Playable P>
Finish replay(const P& start, const RawRecord& record, Notation notation, std::vector<Ply>& played, Verdict& verdict) {
  constexpr MoveStyle kStyle = GameOf<P>::kFacts.style;
  const MoveClaims move_claims(record, notation);
  P position = start;
  played.resize(record.plies.size());
  Ply* out = played.data();
  const int pits = position.rules().pits();
  // The usual moves skip `Token::move`: a number from 1 to `plain_pits` is that pit, and a ball needs no notation.
  const unsigned plain_pits = notation == Notation::pits && GameOf<P>::kFacts.moves == MoveKind::sowing ? pits : 0;
  Side previous = opponent(position.mover());
  for (const RawPly& ply : record.plies) {
    const Side mover = position.mover();
    const int code = ply.token.code();
    const bool is_plain_pit = static_cast<unsigned>(code - 1) < plain_pits;
    Move move = kStyle == MoveStyle::pit ? ply.token.ball() : Move();
    if (is_plain_pit) move = Move::sow(code);
    if (kStyle == MoveStyle::landing && plain_pits != 0 && ply.token.has_landing()) move = Move::sow(code / 10);
    if (move == Move()) move = ply.token.move(mover, notation, pits, kStyle);
    if (claim_is_false(ply, mover, previous) || !position.is_legal(move)) [[unlikely]] {
      verdict.fault = why_refused(position, ply, previous, notation);
      break;
    }
    const Effect effect = position.play(move);
    if (move_claims.judge(ply, mover, effect, position) != FalseClaim::none) [[unlikely]] {
      verdict.fault = Code::move_mismatch;
      break;
    }
    *out++ = {move, mover};
    previous = mover;
  }
  verdict.plies = static_cast<std::size_t>(out - played.data());
  played.resize(verdict.plies);
  verdict.last_position = position.hash();
  return Finish::at(position);
}

void take_replayed(const SkimmedMoves& moves, std::vector<Ply>& played) {
  // As words, sixteen at a time, so that the compiler makes vector code with no tail.
  static_assert(sizeof(Ply) == 4 && offsetof(Ply, side) == 2 && std::endian::native == std::endian::little);
  constexpr std::size_t kBatch = 16;
  std::array<std::uint32_t, SkimmedMoves::kMostPlies + 1> words;
  for (std::size_t first = 0; first < moves.size; first += kBatch) {
    for (std::size_t i = 0; i < kBatch; ++i) {
      const std::uint32_t ply = moves.plies[first + i];
      const std::uint32_t side = ply / SkimmedMoves::kNorth;
      words[first + i] = (ply & SkimmedMoves::kDigit) | side << 8 * offsetof(Ply, side);
    }
  }
  played.resize(moves.size);
  std::memcpy(static_cast<void*>(played.data()), words.data(), moves.size * sizeof(Ply));
}

}  // namespace

Referee::Referee(const Position& start) : start_(start), fastest_(fastest(start)) {}

Position Referee::position_after(const std::vector<Ply>& played, std::size_t count) const {
  return std::visit(
      [&](auto position) {
        for (std::size_t i = 0; i < count; ++i) position.play(played[i].move);
        return widen(position);
      },
      fastest_);
}

Verdict Referee::judge(const RawRecord& record, const Claims& claims, Notation notation,
                       std::vector<Ply>& played) const {
  Verdict verdict;
  Finish finish;
  if (record.skimmed.end) {
    take_replayed(record.skimmed, played);
    verdict.plies = played.size();
    finish = finish_of(*record.skimmed.end);
  } else if (record.has_only_boards()) {
    finish = follow_boards(record, played, verdict);
  } else {
    finish = std::visit([&](const auto& start) { return replay(start, record, notation, played, verdict); }, fastest_);
  }
  const bool has_repeated =
      facts_of(start_.rules()).repetition.is_binding && end_at_repetition(record, played, verdict, finish);
  if (!record.boards.empty() && !record.has_only_boards()) compare_boards(record, played, verdict);
  if (verdict.fault) {
    // The claims are not about this position. The message may still tell how the game stood.
    verdict.stop = finish.over ? Stop::played_out : Stop::unfinished;
    verdict.result = finish.result;
    verdict.score = finish.stores;
    return verdict;
  }
  if (played.empty() && record[Field::position].text.empty()) {
    const RuleSet& rules = start_.rules();
    const bool stores_all = with_game(rules.game(), [&]<class G>(G) { return G::stores_every_seed(rules); });
    static_cast<Judgement&>(verdict) = judge_report(claims, total_seeds(start_), stores_all);
    return verdict;
  }
  look_for_excuses(claims, played, finish);
  static_cast<Judgement&>(verdict) = judge_claims(claims, finish);
  if (has_repeated) verdict.stop = Stop::repetition;
  return verdict;
}

// Where a repetition is binding, the game is over at the first one. Returns whether there is one.
bool Referee::end_at_repetition(const RawRecord& record, std::vector<Ply>& played, Verdict& verdict,
                                Finish& finish) const {
  played.resize(plies_until_repetition(start_, played));
  const std::optional<Outcome> outcome = outcome_by_repetition(start_, played);
  if (!outcome) return false;
  finish = {.over = true, .result = outcome->result, .stores = outcome->score};
  verdict.plies = played.size();
  if (played.size() < record.plies.size()) verdict.fault = Code::move_after_end;
  return true;
}

Finish Referee::follow_boards(const RawRecord& record, std::vector<Ply>& played, Verdict& verdict) const {
  played.clear();
  Position before = start_;
  Position now = start_;
  for (const RawBoard& board : record.boards) {
    const std::string_view logged = board.position.text;
    const Move last = played.empty() ? Move() : played.back().move;
    const bool is_repeated = board_agrees(logged, before, last, now, record.loose_boards);
    if (is_repeated) continue;
    const std::vector<Move> moves = moves_to_board(logged, now, record.loose_boards);
    if (moves.empty()) {
      verdict.fault = Code::position_mismatch;
      verdict.board = &board;
      break;
    }
    if (moves.size() > 1) verdict.ambiguous_board = &board;
    played.push_back({moves[0], now.mover()});
    before = now;
    now.play(moves[0]);
  }
  verdict.plies = played.size();
  verdict.last_position = now.hash();
  return with_board(now, [](const auto& board) { return Finish::at(board); });
}

void Referee::compare_boards(const RawRecord& record, const std::vector<Ply>& played, Verdict& verdict) const {
  Position before = start_;
  Position after = start_;
  std::size_t done = 0;
  for (const RawBoard& board : record.boards) {
    // A faulty move comes before this board, and is the fault to report.
    if (board.ply > played.size() && verdict.fault) return;
    for (; done < std::min(board.ply, played.size()); ++done) {
      before = after;
      after.play(played[done].move);
    }
    const Move move = done == 0 ? Move() : played[done - 1].move;
    if (board.ply == done && board_agrees(board.position.text, before, move, after, record.loose_boards)) continue;
    verdict.fault = Code::position_mismatch;
    verdict.plies = done;
    verdict.board = &board;
    return;
  }
}

// Each takes a second replay, so it is looked for only if a claim needs it.
void Referee::look_for_excuses(const Claims& claims, const std::vector<Ply>& played, Finish& finish) const {
  const bool score_differs = claims.score && finish.stores && claims.score != finish.stores;
  if (finish.over && score_differs) {
    assert(!played.empty());  // a record never starts where the game is over
    Position last = position_after(played, played.size() - 1);
    const Score swept = last.play(played.back().move).swept;
    finish.stores_before_sweep = Score{last.score()->south - swept.south, last.score()->north - swept.north};
    if (last.over()) finish.stores_with_rows = score_with_rows(last);
  } else if (!finish.over && claims.needs_explaining()) {
    finish.decided = decided_result(position_after(played, played.size()));
    finish.by_repetition = outcome_by_repetition(start_, played);
  }
}

}  // namespace pitlog
