// Replays a record and weighs its claims. It builds no messages, so trying many rule sets on a game is cheap.
#pragma once

#include <optional>
#include <vector>

#include "pitlog/records/raw_record.h"
#include "pitlog/records/record.h"
#include "pitlog/rules/game.h"

namespace pitlog {

/// What a record says of how it ended.
struct Claims {
  Result result = Result::unfinished;
  std::optional<Score> score;
  bool has_reason = false;  ///< its Termination explains an early stop
};

/// How the moves end.
enum class Stop : std::uint8_t { unfinished, played_out, stated_reason, majority, repetition, unexplained };

struct Verdict {
  std::optional<Code> fault;
  /// The plies that were legal. A faulty move is the next; a faulty board is the one after the last of these.
  std::size_t plies = 0;
  const RawBoard* board = nullptr;  ///< the faulty one

  Stop stop = Stop::unfinished;
  Result result = Result::unfinished;  ///< by the rules where they decide, and otherwise as claimed
  std::optional<Score> score;          ///< likewise
  bool unswept = false;                ///< the claimed score is the stores before the sweep
  std::uint64_t last_position = 0;     ///< its hash, unless the moves were skimmed

  [[nodiscard]] bool has_move_fault() const {
    return fault == Code::illegal_move || fault == Code::wrong_side || fault == Code::move_after_end;
  }
  /// Whether the record is valid, with no doubt about its result.
  [[nodiscard]] bool fits() const { return !fault && stop != Stop::unexplained; }
};

/// Whether `ply` claims to be played by the other side than `mover`. `previous` played the ply before.
constexpr bool claim_is_false(const RawPly& ply, Side mover, Side previous) {
  // Arithmetic, because no processor can guess whose turn it is.
  static_assert(RawPly::kSouth == RawPly::kNorth >> 1);
  const auto north = static_cast<unsigned>(mover);
  return (ply.claims & (RawPly::kNorth >> north | (north ^ static_cast<unsigned>(previous)) * RawPly::kSameSide)) != 0;
}

class Referee {
 public:
  explicit Referee(const Position& start);
  [[nodiscard]] const Position& start() const { return start_; }

  /// Sets `played` to the legal plies.
  Verdict judge(const RawRecord& record, const Claims& claims, Notation notation, std::vector<Ply>& played) const;

  /// The position after the first `count` plies of `played`.
  [[nodiscard]] Position position_after(const std::vector<Ply>& played, std::size_t count) const;

 private:
  void compare_boards(const RawRecord& record, const std::vector<Ply>& played, Verdict& verdict) const;
  void weigh_ending(const Claims& claims, const std::vector<Ply>& played, Verdict& verdict) const;
  void weigh_early_stop(const Claims& claims, const std::vector<Ply>& played, Verdict& verdict) const;

  Position start_;
  FastestPosition fastest_;
};

}  // namespace pitlog
