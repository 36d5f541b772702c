// Trains the net of a family of rules on its own play. Usage: pitlog-train RULES BATCHES FILE
//
// Many games go on at once, and each gives its present position to every batch. A position is taught the value of its
// best move: what that gains, and what the tablebase or else the net itself says of the position after it. So knowledge
// spreads from the endgames up. The seed is fixed: one build on one kind of processor always makes the same file.
#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "learner.h"
#include "pitlog/games/kalah/solve/tablebase.h"
#include "pitlog/support/file.h"

using namespace pitlog;

namespace {

constexpr std::uint64_t kSeed = 1;
constexpr std::size_t kBatchSize = 1024;
constexpr float kFirstRate = 0.002F;  // it falls to 0 along a cosine
constexpr int kBatchesPerRounding = 16;
constexpr int kReports = 10;
// With six pits, the tablebase has 18 seeds. The net learns the last few of its levels too.
constexpr std::uint64_t kTablebaseBytes = 100'000'000;
constexpr int kLevelsLearned = 4;
// Games start with as many seeds in a pit as there are pits in a row, or with up to this many fewer.
constexpr int kFewerSeeds = 2;
// The share of a side's moves that are random. A proof tries every move of one side, so it meets careless play too.
constexpr std::array<double, 4> kCarelessness{0.1, 0.2, 0.5, 0.9};

class SelfPlay {
 public:
  SelfPlay(const RuleSet& rules, const Tablebase& tablebase, const Net& net, Random& random)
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
    const Sample sample{node_, seeds_, static_cast<float>(best_worth) / kSeedParts};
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
    return net_.guess(child.node, child.seeds);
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

std::unique_ptr<Net> train(const RuleSet& rules, int batches) {
  auto net = std::make_unique<Net>();
  net->pits = rules.pits();
  net->most_seeds = 2 * rules.pits() * rules.pits();
  const int known_seeds = std::min(Tablebase::seeds_within(rules.pits(), kTablebaseBytes), net->most_seeds / 3);
  const Tablebase tablebase(rules, known_seeds, known_seeds);
  Random random(kSeed);
  Learner learner(rules.pits(), random);
  std::vector<SelfPlay> games(kBatchSize, SelfPlay(rules, tablebase, *net, random));
  std::vector<Sample> batch(kBatchSize);
  const int batches_per_report = std::max(batches / kReports, 1);
  float errors = 0;
  for (int done = 0; done < batches; ++done) {
    if (done % kBatchesPerRounding == 0) learner.round_into(*net);
    for (std::size_t i = 0; i < kBatchSize; ++i) batch[i] = games[i].next();
    const double angle = std::numbers::pi * done / batches;
    errors += learner.learn(batch, kFirstRate * static_cast<float>(1 + std::cos(angle)) / 2);
    if ((done + 1) % batches_per_report != 0) continue;
    fmt::print(stderr, "{} batches: {:.3f} seeds from its targets\n", done + 1, errors / batches_per_report);
    errors = 0;
  }
  learner.round_into(*net);
  return net;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::runtime_error("usage: pitlog-train RULES BATCHES FILE");
    const RuleSet rules = RuleSet::parse(argv[1]);
    if (rules.game() != Game::kalah || !PackedKalah::knows(rules) || rules.pits() > PackedKalah::kMaxPits) {
      throw std::runtime_error("a net needs rules that the packed board of Kalah plays");
    }
    const auto net = train(rules, std::stoi(argv[2]));
    AtomicFile out(argv[3]);
    out.file().write({reinterpret_cast<const char*>(net.get()), sizeof(Net)});
    out.commit();
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "pitlog-train: {}\n", error.what());
    return 2;
  }
}
