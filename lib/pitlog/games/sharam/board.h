// Po Sharam, with each side's balls as a set of bits.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/games/rule_set.h"

namespace pitlog {

class SharamPosition {
 public:
  /// A set of cells: row 1 in bits 0-11 and row 2 in bits 16-27, column `a` lowest.
  using Cells = std::uint32_t;
  static constexpr int kRowShift = 16;
  static constexpr Cells bit(Cell cell) { return Cells{1} << (cell.row * kRowShift + cell.column); }

  /// The usual start.
  explicit SharamPosition(const RuleSet& rules);
  /// The position with these balls, which must be as many as the rules say and on different cells of the board.
  /// It is over if a side has met its goal.
  SharamPosition(const RuleSet& rules, Cells south, Cells north, Side mover);
  /// Reads any position that this board can show, finished ones included. Throws RulesError.
  static SharamPosition parse(const RuleSet& rules, std::string_view text);

  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] Side mover() const { return mover_; }
  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] Result result() const { return result_; }
  [[nodiscard]] int columns() const { return 2 * rules_.balls(); }
  [[nodiscard]] Cells balls(Side side) const { return balls_[index_of(side)]; }
  [[nodiscard]] std::optional<Side> ball_at(Cell cell) const;
  [[nodiscard]] Cells home(Side side) const {
    const Cells first = (Cells{1} << rules_.balls()) - 1;
    return side == Side::south ? first : first << (kRowShift + rules_.balls());
  }
  /// The half of the board, both rows, that holds the opponent's home.
  [[nodiscard]] Cells far_half(Side side) const {
    const Cells goal = home(opponent(side));
    return goal | goal << kRowShift | goal >> kRowShift;
  }
  /// Whether `side` stands where `goal` asks it to.
  [[nodiscard]] bool has_met(Side side, Goal goal) const {
    if ((balls(side) & ~far_half(side)) != 0) return false;
    const Cells filling = goal == Goal::home ? balls(side) : balls_[0] | balls_[1];
    return goal == Goal::half || (home(opponent(side)) & ~filling) == 0;
  }
  /// Whether the rules end the game here, whatever the position's text claimed.
  [[nodiscard]] bool meets_end() const {
    return has_met(Side::south, rules_.goal()) || has_met(Side::north, rules_.goal());
  }

  [[nodiscard]] Refusal refusal(Move move) const;
  [[nodiscard]] bool is_legal(Move move) const { return is_step_or_jump(move) || refusal(move) == Refusal::none; }
  [[nodiscard]] MoveList legal_moves() const;
  /// `move` must be legal.
  Effect play(Move move) {
    assert(is_legal(move));
    Effect effect;
    if (move.is_ball()) {
      balls_[index_of(mover_)] ^= bit(move.from()) | bit(move.to());
      effect.hops = std::abs(move.to().column - move.from().column) / 2;
    }
    mover_ = opponent(mover_);
    // No goal is met while a side has a ball in its own half.
    const Cells south_half = far_half(Side::north);
    if ((balls_[0] & south_half) == 0 || (balls_[1] & ~south_half) == 0) [[unlikely]] {
      end_if_won();
    }
    return effect;
  }

  /// False only if no sequence of moves leads from here to `target`. Every move can be taken back.
  [[nodiscard]] bool may_reach(const SharamPosition& target) const { return !over_ || *this == target; }
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] std::string text() const;

  friend bool operator==(const SharamPosition&, const SharamPosition&) = default;

 private:
  // The quick test of the usual legal moves, with no branch on their kind.
  [[nodiscard]] bool is_step_or_jump(Move move) const {
    const Cells from = bit(move.from()) & balls(mover_);
    const Cells taken = balls_[0] | balls_[1];
    const Cells first_row = (Cells{1} << columns()) - 1;
    const Cells board = first_row * (1 + (Cells{1} << kRowShift));
    const Cells steps = from << 1 | from >> 1 | std::rotl(from, kRowShift);  // the rotation exchanges the rows
    const Cells jumps = (from << 1 & taken) << 1 | (from >> 1 & taken) >> 1;
    return ((steps | jumps) & board & ~taken & bit(move.to())) != 0 && move.is_ball() && !over_;
  }
  [[nodiscard]] Refusal path_refusal(Cell from, Cell to) const;
  void end_if_won();

  RuleSet rules_;
  std::array<Cells, 2> balls_{};
  Side mover_ = Side::south;  // South once the game is over, so that equal texts are equal positions
  bool over_ = false;
  Result result_ = Result::unfinished;
};

}  // namespace pitlog
