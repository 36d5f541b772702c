// A score with its 95% interval.
#pragma once

#include <optional>

#include "pitlog/store/tally.h"

namespace pitlog {

/// The normal quantile that leaves 2.5% on each side.
constexpr double kZ95 = 1.959963984540054;

struct Estimate {
  double value;
  double low;
  double high;
};

/// The share of the points that `side` took in the finished games, a draw being half, with Wilson's interval.
/// Draws only make the true interval narrower. Nothing if no game is finished.
std::optional<Estimate> score_estimate(const Tally& tally, Side side);

/// `side`'s mean final lead in the games that were played out.
std::optional<double> mean_margin(const Tally& tally, Side side);

/// The chance that a standard normal variable is below `z`.
double normal_below(double z);

}  // namespace pitlog
