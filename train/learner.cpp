#include "learner.h"

#include <cmath>

#include "pitlog/support/lanes.h"

namespace pitlog {
namespace {

// The seeds that an output of 1 stands for. It keeps the weights near 1 and below, where the steps suit them.
constexpr float kOutputScale = 8;
// A larger error, in seeds, pulls no harder than this one.
constexpr float kHuberLimit = 1;
constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.999F;
// It keeps the means of rows that no sample picks from fading into denormal numbers, which are slow.
constexpr float kTiny = 1e-12F;

using Wide = Learner::Wide;
using Narrow = Learner::Narrow;

template <std::size_t N>
float dot(const std::array<float, N>& a, const std::array<float, N>& b) {
  float sum = 0;
  for (std::size_t i = 0; i < N; ++i) sum += a[i] * b[i];
  return sum;
}

template <std::size_t N>
void add_scaled(std::array<float, N>& sum, float factor, const std::array<float, N>& term) {
  for (std::size_t i = 0; i < N; ++i) sum[i] += factor * term[i];
}

// Runs the net forwards, then its error backwards into the gradient. Returns the size of the error.
float add_gradient(Learner::State& state, const Sample& sample) {
  const Learner::Weights& weights = state.weights;
  Learner::Weights& gradient = state.gradient;
  Wide wide{};
  for (const int row : sample.rows) add_scaled(wide, 1, weights.rows[row]);
  for (float& unit : wide) unit = std::max(unit, 0.0F);
  Narrow narrow{};
  for (std::size_t j = 0; j < narrow.size(); ++j) {
    narrow[j] = std::max(weights.narrow_bias[j] + dot(wide, weights.wide_to_narrow[j]), 0.0F);
  }
  const float output = dot(wide, weights.wide_to_output) + dot(narrow, weights.narrow_to_output);
  const float error = kOutputScale * output - sample.value;

  const float slope = std::clamp(error, -kHuberLimit, kHuberLimit);
  add_scaled(gradient.wide_to_output, slope, wide);
  add_scaled(gradient.narrow_to_output, slope, narrow);
  Wide wide_slopes{};
  add_scaled(wide_slopes, slope, weights.wide_to_output);
  for (std::size_t j = 0; j < narrow.size(); ++j) {
    if (narrow[j] == 0) continue;
    const float narrow_slope = slope * weights.narrow_to_output[j];
    gradient.narrow_bias[j] += narrow_slope;
    add_scaled(gradient.wide_to_narrow[j], narrow_slope, wide);
    add_scaled(wide_slopes, narrow_slope, weights.wide_to_narrow[j]);
  }
  for (std::size_t i = 0; i < wide.size(); ++i) wide_slopes[i] = wide[i] > 0 ? wide_slopes[i] : 0;
  for (const int row : sample.rows) add_scaled(gradient.rows[row], 1, wide_slopes);
  return std::abs(error);
}

// Moves the weights that `part` picks out of a Weights against their gradient, and clears that.
template <class Part>
void descend(Learner::State& state, float rate, Part part) {
  auto& weights = part(state.weights);
  auto& gradient = part(state.gradient);
  auto& mean = part(state.mean);
  auto& mean_square = part(state.mean_square);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const float slope = gradient[i] + kTiny;
    mean[i] = kMeanDecay * mean[i] + (1 - kMeanDecay) * slope;
    mean_square[i] = kSquareDecay * mean_square[i] + (1 - kSquareDecay) * (slope * slope + kTiny);
    weights[i] -= rate * mean[i] / std::sqrt(mean_square[i]);
    gradient[i] = 0;
  }
}

template <std::size_t>
struct LearningStep {
  [[gnu::always_inline]] static float run(Learner::State& state, const std::span<const Sample>& batch,
                                          const float& rate) {
    using Weights = Learner::Weights;
    float errors = 0;
    for (const Sample& sample : batch) errors += add_gradient(state, sample);
    for (int row = 0; row < Net::kRows; ++row) {
      descend(state, rate, [row](Weights& all) -> Wide& { return all.rows[row]; });
    }
    for (int j = 0; j < Net::kNarrow; ++j) {
      descend(state, rate, [j](Weights& all) -> Wide& { return all.wide_to_narrow[j]; });
    }
    descend(state, rate, [](Weights& all) -> Wide& { return all.wide_to_output; });
    descend(state, rate, [](Weights& all) -> Narrow& { return all.narrow_bias; });
    descend(state, rate, [](Weights& all) -> Narrow& { return all.narrow_to_output; });
    return errors / static_cast<float>(batch.size());
  }
};

std::int16_t rounded(float weight, int bits) {
  const long scaled = std::lrint(weight * static_cast<float>(1 << bits));
  return static_cast<std::int16_t>(std::clamp<long>(scaled, INT16_MIN, INT16_MAX));
}

}  // namespace

Learner::Learner(PitRows layout, Random& random) {
  Weights& weights = state_->weights;
  const auto up_to = [&](float size) { return size * static_cast<float>(2 * random.unit() - 1); };
  // A pit's rows begin in proportion to its seeds, which gives counts that are seldom seen a sensible start.
  for (int pit = 0; pit < layout.pits; ++pit) {
    for (int i = 0; i < Net::kWide; ++i) {
      const float per_seed = up_to(0.02F);
      for (int row = 0; row < layout.rows; ++row) {
        const auto count = static_cast<float>(row % layout.counts);
        weights.rows.at(pit * layout.rows + row).at(i) = per_seed * count + up_to(0.05F);
      }
    }
  }
  for (Wide& unit : weights.wide_to_narrow) {
    for (float& weight : unit) weight = up_to(0.2F);
  }
  for (float& weight : weights.narrow_to_output) weight = up_to(0.2F);
}

float Learner::learn(std::span<const Sample> batch, float rate) {
  return with_widest_lanes<LearningStep>(*state_, batch, rate);
}

void Learner::round_into(Net& net) const {
  const Weights& weights = state_->weights;
  for (int row = 0; row < Net::kRows; ++row) {
    for (int i = 0; i < Net::kWide; ++i) net.rows[row][i] = rounded(weights.rows[row][i], Net::kUnitBits);
  }
  for (int i = 0; i < Net::kWide; ++i) {
    net.wide_to_output[i] = rounded(kOutputScale * weights.wide_to_output[i], Net::kWeightBits);
  }
  for (int j = 0; j < Net::kNarrow; ++j) {
    for (int i = 0; i < Net::kWide; ++i) {
      net.wide_to_narrow[i / 2][j][i % 2] = rounded(weights.wide_to_narrow[j][i], Net::kWeightBits);
    }
    net.narrow_bias[j] = rounded(weights.narrow_bias[j], Net::kUnitBits) * (1 << Net::kWeightBits);
    net.narrow_to_output[j] = rounded(kOutputScale * weights.narrow_to_output[j], Net::kWeightBits);
  }
}

}  // namespace pitlog
