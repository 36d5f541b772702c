// Kalah's own play. Its last positions are valued by the tablebase.
#include "pitlog/games/kalah/solve/net.h"
#include "pitlog/games/kalah/solve/tablebase.h"
#include "training.h"

namespace pitlog {
namespace {

// With six pits, the tablebase has 18 seeds. The net learns the last few of its levels too.
constexpr std::uint64_t kTablebaseBytes = 100'000'000;
constexpr int kLevelsLearned = 4;
// Games start with as many seeds in a pit as there are pits in a row, or with up to this many fewer.
constexpr int kFewerSeeds = 2;
// The share of a side's moves that are random. A proof tries every move of one side, so it meets careless play too.
constexpr std::array<double, 4> kCarelessness{0.1, 0.2, 0.5, 0.9};

class KalahPlay {
 public:
  KalahPlay(const RuleSet& rules, const Tablebase& tablebase, const Net& net, Random& random)
      : board_(rules), tablebase_(tablebase), net_(net), random_(random) {}

  /// The present position with its value. The game then goes on by a move.
  Sample next() {
    if (seeds_ <= std::max(tablebase_.seeds() - kLevelsLearned, 0)) start_game();
    std::array<Child<PackedBoard::Node>, PackedBoard::kMostMoves> children{};
    std::size_t count = 0;
    std::size_t best = 0;
    int best_worth = INT32_MIN;
    board_.for_each_child(node_, seeds_, [&](const Child<PackedBoard::Node>& child) {
      const int worth = kSeedParts * child.gain + (child.again ? value_of(child) : -value_of(child));
      if (worth > best_worth) best = count;
      best_worth = std::max(best_worth, worth);
      children.at(count++) = child;
      return true;
    });
    const Sample sample{KalahNet::rows_of(node_, board_.pits(), seeds_), static_cast<float>(best_worth) / kSeedParts};
    const bool is_random = random_.unit() < mover_carelessness_;
    const auto& played = children.at(is_random ? random_.below(count) : best);
    node_ = played.node;
    seeds_ = played.seeds;
    if (!played.again) std::swap(mover_carelessness_, waiter_carelessness_);
    return sample;
  }

 private:
  void start_game() {
    const int pits = board_.pits();
    const int per_pit = std::max(pits - static_cast<int>(random_.below(kFewerSeeds + 1)), 1);
    const std::uint64_t row = (kOneInEachByte >> 8 * (8 - pits)) * static_cast<std::uint64_t>(per_pit);
    node_ = {row, row};
    seeds_ = 2 * pits * per_pit;
    mover_carelessness_ = random_.pick(kCarelessness);
    waiter_carelessness_ = random_.pick(kCarelessness);
  }

  [[nodiscard]] int value_of(const Child<PackedBoard::Node>& child) const {
    if (child.seeds == 0) return 0;
    if (child.seeds <= tablebase_.seeds()) return kSeedParts * *tablebase_.entry(child.node);
    return net_.guess(KalahNet::rows_of(child.node, board_.pits(), child.seeds), child.seeds);
  }

  PackedBoard board_;
  const Tablebase& tablebase_;
  const Net& net_;
  Random& random_;
  PackedBoard::Node node_{};
  int seeds_ = 0;
  double mover_carelessness_ = 0;
  double waiter_carelessness_ = 0;
};

}  // namespace

void train_for_kalah(const RuleSet& rules, int batches, Net& net) {
  if (!PackedKalah::knows(rules) || rules.pits() > PackedKalah::kMaxPits) {
    throw std::runtime_error("a net for Kalah needs rules that the packed board plays");
  }
  net.most_seeds = 2 * rules.pits() * rules.pits();
  const int known_seeds = std::min(Tablebase::seeds_within(rules.pits(), kTablebaseBytes), net.most_seeds / 3);
  const Tablebase tablebase(rules, known_seeds, known_seeds);
  Random random(kTrainingSeed);
  Learner learner({2 * rules.pits(), KalahNet::kRowsPerPit, KalahNet::kCounts}, random);
  train(learner, KalahPlay(rules, tablebase, net, random), batches, net);
}

}  // namespace pitlog
