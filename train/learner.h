// The net in floating point, as it learns: gradient descent by Adam (Kingma and Ba, 2015) on the Huber loss.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "pitlog/solve/net.h"
#include "pitlog/support/random.h"

namespace pitlog {

struct Sample {
  PickedRows rows;
  float value;
};

/// The first rows of a net are those of the pits, so many for each. They stand for counts of seeds from 0, again and
/// again.
struct PitRows {
  int pits;  ///< of both sides
  int rows;
  int counts;
};

class Learner {
 public:
  Learner(PitRows layout, Random& random);

  /// Takes one step. Returns the mean error on `batch` before it, in seeds.
  float learn(std::span<const Sample> batch, float rate);
  /// Sets the weights of `net`.
  void round_into(Net& net) const;

  using Wide = std::array<float, Net::kWide>;
  using Narrow = std::array<float, Net::kNarrow>;

  /// A number for each weight of Net.
  struct Weights {
    std::array<Wide, Net::kRows> rows;
    std::array<Wide, Net::kNarrow> wide_to_narrow;
    Wide wide_to_output;
    Narrow narrow_bias;
    Narrow narrow_to_output;
  };

  struct State {
    Weights weights;
    Weights gradient;
    Weights mean;         ///< of recent gradients
    Weights mean_square;  ///< likewise
  };

 private:
  std::unique_ptr<State> state_ = std::make_unique<State>();
};

}  // namespace pitlog
