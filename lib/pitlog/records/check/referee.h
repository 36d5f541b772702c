// Replays a record and weighs its claims. It builds no messages, so trying many rule sets on a game is cheap.
#pragma once

#include <optional>
#include <vector>

#include "pitlog/records/check/judgement.h"
#include "pitlog/records/raw_record.h"
#include "pitlog/records/record.h"
#include "pitlog/rules/boards.h"

namespace pitlog {

struct Verdict : Judgement {
  /// The plies that were legal. A faulty move is the next; a faulty board is the one after the last of these.
  std::size_t plies = 0;
  const RawBoard* board = nullptr;  ///< the faulty one

  std::uint64_t last_position = 0;            ///< its hash, unless the moves were skimmed
  const RawBoard* ambiguous_board = nullptr;  ///< in a record with only boards, one that two moves lead to

  [[nodiscard]] bool has_move_fault() const {
    return fault == Code::illegal_move || fault == Code::wrong_side || fault == Code::move_after_end ||
           fault == Code::move_mismatch;
  }
};

/// Whether `ply` claims to be played by the other side than `mover`. `previous` played the ply before.
constexpr bool claim_is_false(const RawPly& ply, Side mover, Side previous) {
  // Arithmetic, because no processor can guess whose turn it is.
  static_assert(RawPly::kSouth == RawPly::kNorth >> 1);
  const auto north = static_cast<unsigned>(mover);
  const unsigned names_other_side = RawPly::kNorth >> north;
  const unsigned says_same_side = (north ^ static_cast<unsigned>(previous)) * RawPly::kSameSide;  // 0 if it is the same
  return (ply.claims & (names_other_side | says_same_side)) != 0;
}

inline Finish finish_of(const SkimmedMoves::End& end) {
  return {end.over, end.over ? end.score.result() : Result::unfinished, end.score};
}

class Referee {
 public:
  explicit Referee(const Position& start);
  [[nodiscard]] const Position& start() const { return start_; }

  /// Sets `played` to the legal plies. A record with only boards has those that lead from each to the next.
  Verdict judge(const RawRecord& record, const Claims& claims, Notation notation, std::vector<Ply>& played) const;

  /// The position after the first `count` plies of `played`.
  [[nodiscard]] Position position_after(const std::vector<Ply>& played, std::size_t count) const;

 private:
  Finish follow_boards(const RawRecord& record, std::vector<Ply>& played, Verdict& verdict) const;
  void compare_boards(const RawRecord& record, const std::vector<Ply>& played, Verdict& verdict) const;
  bool end_at_repetition(const RawRecord& record, std::vector<Ply>& played, Verdict& verdict, Finish& finish) const;
  void look_for_excuses(const Claims& claims, const std::vector<Ply>& played, Finish& finish) const;

  Position start_;
  FastestBoard fastest_;
};

}  // namespace pitlog
