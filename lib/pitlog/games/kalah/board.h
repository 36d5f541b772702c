// Kalah on any board, one seed at a time. This is the reference that the faster code is tested against.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "pitlog/games/rule_set.h"

namespace pitlog {

class KalahPosition {
 public:
  static constexpr int kMaxSeeds = 672;

  /// The usual start.
  explicit KalahPosition(const RuleSet& rules);
  /// Reads any position that this board can show, finished ones included. Throws RulesError.
  static KalahPosition parse(const RuleSet& rules, std::string_view text);

  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] Side mover() const { return mover_; }
  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] Result result() const { return over_ ? score().result() : Result::unfinished; }
  [[nodiscard]] Score score() const { return {store(Side::south), store(Side::north)}; }
  /// True until North has made its first move, under a pie rule.
  [[nodiscard]] bool swap_ahead() const { return swap_ahead_; }
  /// `pit` counts from 1, in sowing order.
  [[nodiscard]] int seeds(Side side, int pit) const { return rows_[index_of(side)][pit]; }
  [[nodiscard]] int store(Side side) const { return rows_[index_of(side)][0]; }
  [[nodiscard]] int seeds_in_row(Side side) const;
  [[nodiscard]] int total_seeds() const;
  [[nodiscard]] int facing_pit(int pit) const { return rules_.pits() + 1 - pit; }
  /// Whether the rules end the game here, whatever the position's text claimed.
  [[nodiscard]] bool meets_end() const;

  [[nodiscard]] Refusal refusal(Move move) const;
  [[nodiscard]] bool is_legal(Move move) const { return refusal(move) == Refusal::none; }
  [[nodiscard]] MoveList legal_moves() const;
  /// `move` must be legal.
  Effect play(Move move);
  /// `move` must be legal.
  [[nodiscard]] SowingPath path_of(Move move) const;

  /// False only if no sequence of moves leads from here to `target`.
  [[nodiscard]] bool may_reach(const KalahPosition& target) const;
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] std::string text() const;

  friend bool operator==(const KalahPosition&, const KalahPosition&) = default;

 private:
  friend class PackedKalah;
  using Row = std::array<std::uint16_t, Move::kMaxPit + 1>;  // the store, then pits 1 and up

  Row& row(Side side) { return rows_[index_of(side)]; }
  void sow(int pit, Effect& effect, SowingPath* path = nullptr);
  std::pair<Side, int> sow_once(Side side, int pit, SowingPath* path);
  void capture(Side side, int pit, Effect& effect);
  void sweep(Effect& effect);

  RuleSet rules_;
  std::array<Row, 2> rows_{};
  Side mover_ = Side::south;  // South once the game is over, so that equal texts are equal positions
  bool over_ = false;
  bool swap_ahead_ = false;
};

}  // namespace pitlog
