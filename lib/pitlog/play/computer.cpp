#include "pitlog/play/computer.h"

#include <bit>
#include <memory>
#include <vector>

#include "pitlog/base/interrupt.h"
#include "pitlog/rules/game.h"

namespace pitlog {
namespace {

constexpr int kWin = 100'000;
// Depth is spent in quarters of a turn. An extra move costs one, so that a chain is seen to its end but stays finite.
constexpr int kTurn = 4;

// Each ball's columns to go, if they keep their order. A straggler costs extra: it has nothing left to jump over, and
// it keeps the opponent's home shut.
int way_to_go(const SharamPosition& position, Side side) {
  const int balls = position.rules().balls();
  const Goal goal = position.rules().goal();
  const SharamPosition::Cells own = position.balls(side);
  const SharamPosition::Cells home = position.home(opponent(side));
  int cost = goal == Goal::half ? 0
                                : 16 * std::popcount(own & position.far_half(side) & ~home) +
                                      12 * std::popcount(own & ~position.far_half(side));
  int placed = 0;
  for (int step = 0; step < position.columns(); ++step) {
    const int column = side == Side::south ? step : position.columns() - 1 - step;
    for (int count = std::popcount(own & (SharamPosition::bit({column, 0}) | SharamPosition::bit({column, 1})));
         count > 0; --count) {
      const int behind = std::max(0, balls - step);
      cost += 16 * (goal == Goal::half ? behind : std::abs(balls + placed - step)) + behind * behind;
      ++placed;
    }
  }
  return cost;
}

// In Po Sharam a side that sees itself losing could sit at home and block for ever. So a loss is worth no less than the
// position, and one's own progress counts for more than the opponent's: the players race.
template <GamePosition P>
int worth(const P& position, Side side) {
  const bool won = position.result() == win_for(side);
  if constexpr (std::is_same_v<P, SharamPosition>) {
    return won ? kWin : way_to_go(position, opponent(side)) - 4 * way_to_go(position, side);
  } else {
    const Score score = position.score();
    const int lead = score.of(side) - score.of(opponent(side));
    return 2 * lead + (!position.over() ? (position.mover() == side ? 1 : -1) : won ? kWin : lead < 0 ? -kWin : 0);
  }
}

template <GamePosition P>
int search(const P& position, Side side, int depth, int alpha, int beta) {
  // The sooner a win, the better.
  if (position.over()) return worth(position, side) + (position.result() == win_for(side) ? depth : 0);
  if (depth <= 0) return worth(position, side);
  if (depth > 4 * kTurn) throw_if_interrupted();
  const bool ours = position.mover() == side;
  const MoveList moves = position.legal_moves();
  for (std::size_t i = moves.size(); i-- > 0 && alpha < beta;) {
    P next = position;
    const int cost = next.play(moves[i]).extra_move ? 1 : kTurn;
    const int value = search(next, side, depth - cost, alpha, beta);
    ours ? alpha = std::max(alpha, value) : beta = std::min(beta, value);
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
    const std::vector<std::uint64_t> past =
        position.sharam() != nullptr ? past_positions(game) : std::vector<std::uint64_t>();
    MoveList best;
    int best_value = -8 * kWin;
    with_fastest(position, [&](const auto& start) {
      for (const Move move : start.legal_moves()) {
        auto next = start;
        const int cost = next.play(move).extra_move ? 1 : kTurn;
        // Going round in circles is worse than a step back.
        const int staleness = 200 * static_cast<int>(std::count(past.begin(), past.end(), next.hash()));
        int value = search(next, start.mover(), depth_ - cost, best_value + staleness - 2, 8 * kWin) - staleness;
        // Of moves that come to the same, take the one that gains first.
        if (start.rules().game() == Game::sharam && value < kWin / 2 &&
            worth(next, start.mover()) > worth(start, start.mover()))
          ++value;
        if (value > best_value) best = {};
        if (value >= best_value) best.push_back(move);
        best_value = std::max(best_value, value);
      }
    });
    return {random.pick(best), {}};
  }

 private:
  static std::vector<std::uint64_t> past_positions(const Record& game) {
    std::vector<std::uint64_t> hashes;
    SharamPosition position = *game.start().sharam();
    for (const Ply ply : game.plies) {
      position.play(ply.move);
      hashes.push_back(position.hash());
    }
    return hashes;
  }

  int depth_;
};

}  // namespace

std::unique_ptr<Player> make_computer(const PlayerSpec& spec) {
  if (spec.kind == PlayerSpec::Kind::random) return std::make_unique<RandomPlayer>();
  return std::make_unique<SearchPlayer>(spec.depth);
}

int lead_of(const Position& position, Side side) {
  if (const auto score = position.score()) return score->of(side) - score->of(opponent(side));
  return way_to_go(*position.sharam(), opponent(side)) - way_to_go(*position.sharam(), side);
}

}  // namespace pitlog
