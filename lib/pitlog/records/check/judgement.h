// The one judgement of what a record claims against where its moves end. docs/formats.md has it as a table.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "pitlog/records/codes.h"
#include "pitlog/rules/boards.h"

namespace pitlog {

/// What a record says of how it ended.
struct Claims {
  Result result = Result::unfinished;
  std::optional<Score> score;
  bool has_reason = false;       ///< its Termination explains an early stop
  bool says_unfinished = false;  ///< its result is "*", and not merely left out

  /// Whether only the position can explain the result, if the game is not over.
  [[nodiscard]] bool needs_explaining() const { return result != Result::unfinished && !has_reason; }
};

/// What the rules say of the position where the moves end.
struct Finish {
  bool over = false;
  Result result = Result::unfinished;
  std::optional<Score> stores;

  // These cost more to find, and can only explain a claim that would otherwise be doubted. They may be left out.
  std::optional<Score> stores_before_sweep{};
  std::optional<Score> stores_with_rows{};  ///< where a game ends with seeds in the pits, a record may count them
  Result decided = Result::unfinished;      ///< as `decided_result` gives it
  std::optional<Outcome> by_repetition{};   ///< where the players may stop at one

  template <Playable B>
  static Finish at(const B& board) {
    return {board.over(), board.result(), score_of(board)};
  }
};

/// How the moves end. A game that is `reported` has an outcome and no moves.
enum class Stop : std::uint8_t { unfinished, played_out, stated_reason, majority, repetition, unexplained, reported };

struct Judgement {
  std::optional<Code> fault;
  Stop stop = Stop::unfinished;
  Result result = Result::unfinished;  ///< by the rules where they decide, and otherwise as claimed
  std::optional<Score> score;          ///< likewise
  bool unswept = false;                ///< the claimed score is the stores before the sweep

  /// Whether the record is valid, with no doubt about its result.
  [[nodiscard]] bool fits() const { return !fault && stop != Stop::unexplained; }
  /// Whether the rules themselves end the game where its moves do.
  [[nodiscard]] bool accounts_for_ending() const {
    return stop == Stop::played_out || stop == Stop::majority || stop == Stop::repetition;
  }
};

namespace detail {

inline Judgement judge_finished_game(const Claims& claims, const Finish& finish) {
  Judgement judgement{std::nullopt, Stop::played_out, finish.result, finish.stores};
  if (claims.result != Result::unfinished && claims.result != finish.result) {
    judgement.fault = Code::result_mismatch;
  } else if (!finish.stores) {
    judgement.score = claims.score;  // the game has none, but a club may keep points of its own
  } else if (claims.score && claims.score != finish.stores && claims.score != finish.stores_with_rows) {
    judgement.unswept = claims.score == finish.stores_before_sweep;
    if (!judgement.unswept) judgement.fault = Code::score_mismatch;
  }
  return judgement;
}

inline Judgement judge_early_stop(const Claims& claims, const Finish& finish) {
  Judgement judgement{std::nullopt, Stop::unexplained, claims.result, claims.score};
  if (claims.result == Result::unfinished) {
    judgement.stop = Stop::unfinished;
  } else if (claims.has_reason) {
    judgement.stop = Stop::stated_reason;
  } else if (finish.decided != Result::unfinished) {
    judgement.stop = Stop::majority;
    judgement.result = finish.decided;
    if (claims.result != finish.decided) judgement.fault = Code::result_mismatch;
  } else if (finish.by_repetition && claims.result == finish.by_repetition->result) {
    judgement.stop = Stop::repetition;
  }
  return judgement;
}

}  // namespace detail

/// Inline, since a log of millions of games asks it of each.
inline Judgement judge_claims(const Claims& claims, const Finish& finish) {
  return finish.over ? detail::judge_finished_game(claims, finish) : detail::judge_early_stop(claims, finish);
}

/// For a record with no moves. `seeds` is 0 in a game with no score. If `stores_all`, a game ends with all in the
/// stores.
inline Judgement judge_report(const Claims& claims, int seeds, bool stores_all) {
  Judgement judgement{std::nullopt, Stop::reported, claims.result, claims.score};
  if (!claims.score || seeds == 0) return judgement;
  const Score score = *claims.score;
  const int stored = score.south + score.north;
  const bool stopped_early = claims.has_reason || claims.says_unfinished;
  const bool can_end_so = stored == seeds || !stores_all || 2 * std::max(score.south, score.north) > seeds;
  if (stored > seeds || (!stopped_early && !can_end_so)) {
    judgement.fault = Code::score_mismatch;
  } else if (!stopped_early) {
    judgement.result = score.result();
    if (claims.result != Result::unfinished && claims.result != score.result()) judgement.fault = Code::result_mismatch;
  }
  return judgement;
}

}  // namespace pitlog
