// Toguz Kumalak, and Bestemshe, which is the same on a small board with no tuzdyk.
#pragma once

#include "pitlog/games/sowing_board.h"

namespace pitlog {

/// A tuzdyk is a `marked_pit`.
class ToguzPosition : public SowingBoard {
 public:
  static constexpr int kMaxPits = 9;

  /// The usual start.
  explicit ToguzPosition(const RuleSet& rules) : SowingBoard(rules) {}
  /// Reads any position that this board can show, finished ones included. Throws RulesError.
  static ToguzPosition parse(const RuleSet& rules, std::string_view text);

  // The options that follow `pits` and `seeds`.
  static bool has_tuzdyks(const RuleSet& rules) { return rules.value(2) == 0; }
  static bool majority_wins(const RuleSet& rules) { return rules.value(3) == 0; }

  /// Whether the rules end the game here, whatever the position's text claimed.
  [[nodiscard]] bool meets_end() const;

  [[nodiscard]] Refusal refusal(Move move) const { return plain_refusal(move); }
  [[nodiscard]] bool is_legal(Move move) const {
    const auto index = static_cast<unsigned>(move.code() - 1);
    return !over_ && index < kMaxPits && rows_[index_of(mover_)][index] != 0;
  }
  [[nodiscard]] MoveList legal_moves() const;
  /// `move` must be legal.
  Effect play(Move move);
  /// `move` must be legal. A seed that falls into a tuzdyk goes to its owner's store.
  [[nodiscard]] SowingPath path_of(Move move) const;

 private:
  [[nodiscard]] bool may_become_tuzdyk(int pit) const;
};

}  // namespace pitlog
