#include "pitlog/play/computer.h"

#include <algorithm>
#include <memory>

#include "pitlog/rules/boards.h"
#include "pitlog/rules/repetition.h"
#include "pitlog/support/interrupt.h"

namespace pitlog {
namespace {

constexpr int kInfinity = 8 * kWinningWorth;
// Depth is spent in quarters of a turn. An extra move costs one, so that a chain is seen to its end but stays finite.
constexpr int kTurn = 4;
// For each earlier visit. Going round in circles is worse than a step back.
constexpr int kCostOfRepeating = 200;
// A search of no more than this ends before anyone would miss an answer to Ctrl-C.
constexpr int kQuickDepth = 4 * kTurn;

template <Playable P>
int worth(const P& position, Side side) {
  return GameOf<P>::worth(position, side);
}

// Alpha-beta. Values are always for `side`, and are not negated from ply to ply, since a side may move twice running.
template <Playable P>
int search(const P& position, Side side, int depth, int alpha, int beta) {
  // The sooner a win, the better.
  if (position.over()) return worth(position, side) + (position.result() == win_for(side) ? depth : 0);
  if (depth <= 0) return worth(position, side);
  if (depth > kQuickDepth) throw_if_interrupted();
  const bool ours = position.mover() == side;
  const MoveList moves = position.legal_moves();
  for (std::size_t left = moves.size(); left > 0 && alpha < beta; --left) {
    P next = position;
    const int cost = next.play(moves[left - 1]).extra_move ? 1 : kTurn;
    const int value = search(next, side, depth - cost, alpha, beta);
    if (ours) {
      alpha = std::max(alpha, value);
    } else {
      beta = std::min(beta, value);
    }
  }
  return ours ? alpha : beta;
}

class RandomPlayer final : public Player {
  Choice choose(const Record& /*game*/, const Position& position, Random& random) override {
    return {random.pick(position.legal_moves()), {}};
  }
};

// At depth 0 it is greedy. Chance decides between equal moves.
class SearchPlayer final : public Player {
 public:
  explicit SearchPlayer(int turns) : depth_(turns * kTurn) {}

  Choice choose(const Record& game, const Position& position, Random& random) override {
    const MoveList best = with_fastest(position, [&](const auto& board) { return best_moves(game, board); });
    return {random.pick(best), {}};
  }

 private:
  template <Playable P>
  [[nodiscard]] MoveList best_moves(const Record& game, const P& position) const {
    constexpr bool kCanDawdle = GameOf<P>::kFacts.repeats();
    const Side side = position.mover();
    const PositionHistory<P> history = positions_after_moves<P>(game);
    MoveList best;
    int best_value = -kInfinity;
    for (const Move move : position.legal_moves()) {
      P next = position;
      const int cost = next.play(move).extra_move ? 1 : kTurn;
      const int penalty = kCostOfRepeating * history.visits(next);
      // A move may tie with the best from one point less, by the bonus below. Alpha is one under that, so that the
      // value of any such move is exact.
      const int alpha = best_value + penalty - 2;
      int value = search(next, side, depth_ - cost, alpha, kInfinity) - penalty;
      // Of moves that come to the same, take the one that gains first.
      if (kCanDawdle && value < kWinningWorth / 2 && worth(next, side) > worth(position, side)) ++value;
      if (value > best_value) best = {};
      if (value >= best_value) best.push_back(move);
      best_value = std::max(best_value, value);
    }
    return best;
  }

  template <Playable P>
  static PositionHistory<P> positions_after_moves(const Record& game) {
    PositionHistory<P> history;
    if constexpr (GameOf<P>::kFacts.repeats()) {
      P position = narrow<P>(game.start()).value();
      for (const Ply ply : game.plies) {
        position.play(ply.move);
        history.add(position);
      }
    }
    return history;
  }

  int depth_;
};

}  // namespace

std::unique_ptr<Player> make_computer(const PlayerSpec& spec) {
  if (spec.kind == PlayerSpec::Kind::random) return std::make_unique<RandomPlayer>();
  return std::make_unique<SearchPlayer>(spec.depth);
}

bool seems_ahead(const Position& position, Side side) {
  constexpr int kWorthOfTheMove = 1;
  return lead_of(position, side) > 0 || with_fastest(position, [side](const auto& board) {
           return search(board, side, kQuickDepth, -kInfinity, kInfinity) > kWorthOfTheMove;
         });
}

int lead_of(const Position& position, Side side) {
  return with_board(position, [side]<class B>(const B& board) { return GameOf<B>::lead(board, side); });
}

}  // namespace pitlog
