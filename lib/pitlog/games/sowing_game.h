// The parts of a game's description that follow from its having a SowingBoard.
#pragma once

#include "pitlog/games/description.h"
#include "pitlog/games/sowing_board.h"

namespace pitlog {

/// The text of a position with many empty pits and a few heaps, so that captures, laps and endings all come up.
std::string random_sowing_text(const RuleSet& rules, bool may_mark, Random& random);
std::vector<std::string> sowing_differences(const SowingBoard& logged, const SowingBoard& ours);

template <std::derived_from<SowingBoard> Plain>
struct SowingGame : GameDefaults<Plain> {
  static bool can_occur(const Plain& board) { return board.over() || !board.meets_end(); }
  static int columns(const RuleSet& rules) { return rules.pits(); }
  static int content(const Plain& board, Side row, int column) {
    return owner(board, row, column) ? kMarkedPit : board.seeds(row, column + 1);
  }
  static std::optional<Side> owner(const Plain& board, Side row, int column) {
    return board.marked_pit(row) == column + 1 ? std::optional(opponent(row)) : std::nullopt;
  }
  static SowingPath path_of(const Plain& board, Move move) { return board.path_of(move); }

  static Result decided(const Plain& board) {
    const Score score = board.score();
    return 2 * std::max(score.south, score.north) > board.total_seeds() ? score.result() : Result::unfinished;
  }

  static std::vector<std::string> list_differences(const Plain& logged, const Plain& ours) {
    return sowing_differences(logged, ours);
  }
  /// Some programs sweep the last board, however the game ends.
  static bool agrees_loosely(const Plain& logged, const Plain& /*before*/, Move /*move*/, const Plain& after) {
    const bool is_swept = logged.score() == logged.score_with_rows() && logged.score() == after.score_with_rows();
    return is_swept || sowing_differences(logged, after).empty();
  }
};

}  // namespace pitlog
