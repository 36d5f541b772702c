// Trains a net on its own play.
//
// Many games go on at once, and each gives its present position to every batch. A position is taught the value of its
// best move: what that gains, and what the net itself says of the position after it. So knowledge spreads from the
// endgames up. The seed is fixed: one build on one kind of processor always makes the same file.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "learner.h"
#include "pitlog/games/rule_set.h"

namespace pitlog {

constexpr std::uint64_t kTrainingSeed = 1;

void train_for_kalah(const RuleSet& rules, int batches, Net& net);
/// For a game with a SowingBoard.
void train_for_sowing(const RuleSet& rules, int batches, Net& net);

/// `game.next()` gives a Sample and plays on, by the guesses of `net`.
template <class SelfPlay>
void train(Learner& learner, const SelfPlay& game, int batches, Net& net) {
  constexpr std::size_t kBatchSize = 1024;
  constexpr float kFirstRate = 0.002F;  // it falls to 0 along a cosine
  constexpr int kBatchesPerRounding = 16;
  constexpr int kReports = 10;
  std::vector<SelfPlay> games(kBatchSize, game);
  std::vector<Sample> batch(kBatchSize);
  const int batches_per_report = std::max(batches / kReports, 1);
  float errors = 0;
  for (int done = 0; done < batches; ++done) {
    if (done % kBatchesPerRounding == 0) learner.round_into(net);
    for (std::size_t i = 0; i < kBatchSize; ++i) batch[i] = games[i].next();
    const double angle = std::numbers::pi * done / batches;
    errors += learner.learn(batch, kFirstRate * static_cast<float>(1 + std::cos(angle)) / 2);
    if ((done + 1) % batches_per_report != 0) continue;
    fmt::print(stderr, "{} batches: {:.3f} seeds from its targets\n", done + 1,
               errors / static_cast<float>(batches_per_report));
    errors = 0;
  }
  learner.round_into(net);
}

}  // namespace pitlog
