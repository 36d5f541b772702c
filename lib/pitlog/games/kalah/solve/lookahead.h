// Guesses by plain alpha-beta to a fixed depth, with neither table. All are in kSeedParts.
#pragma once

#include <algorithm>

#include "pitlog/games/kalah/solve/search_context.h"

namespace pitlog {

constexpr int kBeyondAnyGuess = 100'000;

/// From the child's guess to the mover's.
template <class Node>
int guessed_worth(const Child<Node>& child, int guess) {
  return kSeedParts * child.gain + (child.again ? guess : -guess);
}

/// For boards with no net. It counts the seeds that are stored, and `holding_parts` for each in one's own row.
template <class Board>
class CountingLookahead {
 public:
  using Node = typename Board::Node;

  CountingLookahead(const Board& board, SearchContext& context, int holding_parts)
      : board_(board), context_(context), holding_parts_(holding_parts) {}

  /// It means nothing once `context.stop` is set.
  int guess(const Node& node, int seeds, int turns, int alpha = -kBeyondAnyGuess, int beta = kBeyondAnyGuess) {
    if (turns <= 0) return holding_parts_ * board_.holdings(node, seeds);
    if (turns > kDeepestUntimed && context_.out_of_time()) return 0;
    board_.for_each_child(node, seeds, [&](const Child<Node>& child) {
      alpha = std::max(alpha, guess_move(child, turns, alpha, beta));
      return alpha < beta;
    });
    return alpha;
  }

  int guess_move(const Child<Node>& child, int turns, int alpha = -kBeyondAnyGuess, int beta = kBeyondAnyGuess) {
    const int gain = kSeedParts * child.gain;
    if (child.seeds == 0) return gain;
    if (!child.again) return gain - guess(child.node, child.seeds, turns - 1, gain - beta, gain - alpha);
    // Chains of extra moves are followed to their end where that is cheap.
    const int turns_left = Board::kMostMoves <= PackedKalah::kMaxPits ? turns : turns - 1;
    return gain + guess(child.node, child.seeds, turns_left, alpha - gain, beta - gain);
  }

 private:
  static constexpr int kDeepestUntimed = 6;

  const Board& board_;
  SearchContext& context_;
  int holding_parts_;
};

/// Asks the net, `plies` further on. It is never deep enough to need a clock.
class NetLookahead {
 public:
  using Node = PackedBoard::Node;

  NetLookahead(const PackedBoard& board, const KalahNet& net) : board_(board), net_(net) {}

  [[nodiscard]] int guess_move(const Child<Node>& child, int plies, int alpha = -kBeyondAnyGuess,
                               int beta = kBeyondAnyGuess) const {
    const int gain = kSeedParts * child.gain;
    if (child.seeds == 0) return gain;
    if (plies == 0) return guessed_worth(child, net_.guess(child.node, child.seeds));
    if (child.again) return gain + guess(child.node, child.seeds, plies, alpha - gain, beta - gain);
    return gain - guess(child.node, child.seeds, plies, gain - beta, gain - alpha);
  }

 private:
  [[nodiscard]] int guess(const Node& node, int seeds, int plies, int alpha, int beta) const {
    board_.for_each_child(node, seeds, [&](const Child<Node>& child) {
      alpha = std::max(alpha, guess_move(child, plies - 1, alpha, beta));
      return alpha < beta;
    });
    return alpha;
  }

  const PackedBoard& board_;
  const KalahNet& net_;
};

}  // namespace pitlog
