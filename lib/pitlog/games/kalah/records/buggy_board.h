// Kalah as a program with one of the usual bugs plays it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pitlog/games/kalah/board.h"

namespace pitlog {

enum class Bug : std::uint8_t {
  none,
  sows_opponents_store,
  skips_emptied_pit,
  captures_opposite_empty,
  never_captures,
  captures_on_either_side,
  leaves_capturing_seed,
  no_extra_move,
  extra_move_after_capture,
  no_sweep,
  sweeps_to_other_side,
  plays_on_with_empty_row,
  // These three spoil only what is logged.
  mirrored_north,
  mirrored_south,
  sides_exchanged,
};

class BuggyBoard {
 public:
  static bool knows(const RuleSet& rules);

  explicit BuggyBoard(const KalahPosition& position, Bug bug = Bug::none);

  /// Nothing once the game is over.
  [[nodiscard]] std::optional<Side> mover() const { return mover_; }
  /// South's pits and store, then North's, unless the bug is to write them otherwise.
  [[nodiscard]] std::vector<int> logged_cells() const;
  [[nodiscard]] Score logged_score() const;

  [[nodiscard]] bool is_legal(Move move) const;
  void play(Move move);

 private:
  [[nodiscard]] int first_pit(Side side) const { return side == Side::south ? 0 : rules_.pits() + 1; }
  [[nodiscard]] int store(Side side) const { return first_pit(side) + rules_.pits(); }
  [[nodiscard]] bool is_store(int cell) const { return cell == store(Side::south) || cell == store(Side::north); }
  [[nodiscard]] int seeds_in_row(Side side) const;
  int sow(Side side, int from);
  bool capture(Side side, int last);
  void pass_turn_to(Side next);

  RuleSet rules_;
  Bug bug_;
  std::vector<int> cells_;  // in sowing order, South first
  std::optional<Side> mover_;
  bool swap_ahead_;
};

}  // namespace pitlog
