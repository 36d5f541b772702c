// The own play of Toguz Kumalak, Bestemshe and Oware. Only the ends of their games are known for certain.
#include "pitlog/rules/repetition.h"
#include "pitlog/solve/sowing_net.h"
#include "training.h"

namespace pitlog {
namespace {

template <std::derived_from<SowingBoard> B>
class SowingPlay {
 public:
  SowingPlay(const RuleSet& rules, const Net& net, Random& random) : board_(rules), net_(net), random_(random) {
    start_game();
  }

  /// The present position with its value. The game then goes on by a move.
  Sample next() {
    const MoveList moves = board_.legal_moves();
    Move best;
    int best_worth = INT32_MIN;
    for (const Move move : moves) {
      const int worth = worth_of(move);
      if (worth > best_worth) best = move;
      best_worth = std::max(best_worth, worth);
    }
    const int gain = best_worth - kSeedParts * board_.score().lead(board_.mover());
    const Sample sample{sowing_net::rows_of(board_), static_cast<float>(gain) / kSeedParts};

    const bool is_random = plies_ < kRandomPlies || random_.unit() < carelessness_.at(index_of(board_.mover()));
    board_.play(is_random ? random_.pick(moves) : best);
    ++plies_;
    history_.add(board_);
    if (board_.over() || history_.visits(board_) > 1) start_game();
    return sample;
  }

 private:
  static constexpr int kRandomPlies = 4;

  void start_game() {
    // The share of a side's moves that are random. One careless move often decides these games, so it is small.
    constexpr std::array<double, 4> kRandomShares{0.01, 0.03, 0.08, 0.25};
    board_ = B(RuleSet(board_.rules()));
    plies_ = 0;
    history_ = {};
    carelessness_ = {random_.pick(kRandomShares), random_.pick(kRandomShares)};
  }

  [[nodiscard]] int worth_of(Move move) const {
    B next = board_;
    next.play(move);
    if (history_.visits(next) == 0) return sowing_net::guess(&net_, next, board_.mover());
    return kSeedParts * GameOf<B>::outcome_of_repetition(next).score.value_or(Score{}).lead(board_.mover());
  }

  B board_;
  const Net& net_;
  Random& random_;
  int plies_ = 0;
  PositionHistory<B> history_;
  std::array<double, 2> carelessness_{};
};

}  // namespace

void train_for_sowing(const RuleSet& rules, int batches, Net& net) {
  with_board(Position(rules), [&]<class B>(const B& start) {
    if constexpr (std::derived_from<B, SowingBoard>) {
      net.most_seeds = start.total_seeds();
      Random random(kTrainingSeed);
      Learner learner({2 * rules.pits(), sowing_net::kRowsPerPit, sowing_net::kRowsPerPit - 1}, random);
      train(learner, SowingPlay<B>(rules, net, random), batches, net);
    } else {
      throw std::runtime_error(rules.name() + " has no net");
    }
  });
}

}  // namespace pitlog
