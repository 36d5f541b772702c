#include "pitlog/records/check/referee.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "pitlog/records/check/trace.h"

namespace pitlog {
namespace {

// By value, so that the loop below can keep its position in registers.
template <GamePosition P>
[[gnu::noinline]] Code why_refused(P position, const RawPly& ply, Side previous, Notation notation) {
  if (position.over()) return Code::move_after_end;
  const int pits = position.rules().pits();
  const bool others_pit = ply.token.move(position.mover(), notation, pits) == Move() &&
                          ply.token.move(opponent(position.mover()), notation, pits) != Move();
  return others_pit || claim_is_false(ply, position.mover(), previous) ? Code::wrong_side : Code::illegal_move;
}

template <GamePosition P>
void replay(const P& start, const std::vector<RawPly>& plies, Notation notation, std::vector<Ply>& played,
            Verdict& verdict) {
  P position = start;
  played.resize(plies.size());
  Ply* out = played.data();
  const int pits = position.rules().pits();
  const unsigned plain_pits = notation == Notation::pits && position.rules().game() == Game::kalah ? pits : 0;
  Side previous = opponent(position.mover());
  for (const RawPly& ply : plies) {
    const Side mover = position.mover();
    const int code = ply.token.code();
    Move move = static_cast<unsigned>(code - 1) < plain_pits ? Move::sow(code) : ply.token.ball();
    if (move == Move()) move = ply.token.move(mover, notation, pits);
    if (claim_is_false(ply, mover, previous) || !position.is_legal(move)) [[unlikely]] {
      verdict.fault = why_refused(position, ply, previous, notation);
      break;
    }
    *out++ = {move, mover};
    previous = mover;
    position.play(move);
  }
  verdict.plies = static_cast<std::size_t>(out - played.data());
  played.resize(verdict.plies);
  verdict.stop = position.over() ? Stop::played_out : Stop::unfinished;
  verdict.result = position.result();
  verdict.score = score_of(position);
  verdict.last_position = position.hash();
}

void take_replayed(const SkimmedMoves& moves, std::vector<Ply>& played, Verdict& verdict) {
  // As words, sixteen at a time, so that the compiler makes vector code with no tail.
  static_assert(sizeof(Ply) == 4 && offsetof(Ply, side) == 2 && std::endian::native == std::endian::little);
  std::array<std::uint32_t, SkimmedMoves::kMostPlies + 1> words;
  for (std::size_t first = 0; first < moves.size; first += 16) {
    for (std::size_t i = 0; i < 16; ++i) {
      const std::uint32_t ply = moves.plies[first + i];
      words[first + i] = (ply & SkimmedMoves::kDigit) | (ply / SkimmedMoves::kNorth) << 16;
    }
  }
  played.resize(moves.size);
  std::memcpy(static_cast<void*>(played.data()), words.data(), moves.size * sizeof(Ply));
  verdict.plies = moves.size;
  verdict.stop = moves.end->over ? Stop::played_out : Stop::unfinished;
  verdict.result = moves.end->over ? moves.end->score.result() : Result::unfinished;
  verdict.score = moves.end->score;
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
  if (record.skimmed.end) {
    take_replayed(record.skimmed, played, verdict);
  } else {
    std::visit([&](const auto& start) { replay(start, record.plies, notation, played, verdict); }, fastest_);
  }
  if (!record.boards.empty()) compare_boards(record, played, verdict);
  if (verdict.fault) return verdict;
  verdict.stop == Stop::played_out ? weigh_ending(claims, played, verdict) : weigh_early_stop(claims, played, verdict);
  return verdict;
}

void Referee::compare_boards(const RawRecord& record, const std::vector<Ply>& played, Verdict& verdict) const {
  Position before = start_;
  Position after = start_;
  std::size_t done = 0;
  for (const RawBoard& board : record.boards) {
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

void Referee::weigh_ending(const Claims& claims, const std::vector<Ply>& played, Verdict& verdict) const {
  if (claims.result != Result::unfinished && claims.result != verdict.result) {
    verdict.fault = Code::result_mismatch;
  } else if (claims.score && !verdict.score) {
    verdict.score = claims.score;  // Po Sharam has none, but a table may keep points of its own
  } else if (claims.score && claims.score != verdict.score) {
    const Score swept = position_after(played, played.size() - 1).play(played.back().move).swept;
    verdict.unswept = claims.score == Score{verdict.score->south - swept.south, verdict.score->north - swept.north};
    if (!verdict.unswept) verdict.fault = Code::score_mismatch;
  }
}

void Referee::weigh_early_stop(const Claims& claims, const std::vector<Ply>& played, Verdict& verdict) const {
  const std::optional<Score> stores = std::exchange(verdict.score, claims.score);
  verdict.result = claims.result;
  if (claims.result == Result::unfinished) return;
  verdict.stop = claims.has_reason ? Stop::stated_reason : Stop::unexplained;
  if (claims.has_reason) return;
  if (stores && 2 * std::max(stores->south, stores->north) > start_.kalah()->total_seeds()) {
    verdict.stop = Stop::majority;
    verdict.result = stores->result();
    if (verdict.result != claims.result) verdict.fault = Code::result_mismatch;
  } else if (start_.sharam() != nullptr && claims.result == Result::draw) {
    const SharamPosition last = *position_after(played, played.size()).sharam();
    SharamPosition position = *start_.sharam();
    int visits = position == last ? 1 : 0;
    for (const Ply ply : played) {
      position.play(ply.move);
      visits += position == last ? 1 : 0;
    }
    if (visits >= 3) verdict.stop = Stop::repetition;
  }
}

}  // namespace pitlog
