#include "pitlog/stats/estimates.h"

#include <algorithm>
#include <cmath>

namespace pitlog {

std::optional<Estimate> score_estimate(const Tally& tally, Side side) {
  if (tally.finished() == 0) return std::nullopt;
  const auto games = static_cast<double>(tally.finished());
  const double score = (static_cast<double>(tally.wins(side)) + static_cast<double>(tally.draws) / 2) / games;
  const double weight = kZ95 * kZ95 / games;
  const double centre = (score + weight / 2) / (1 + weight);
  const double reach = std::sqrt(weight * (score * (1 - score) + weight / 4)) / (1 + weight);
  return Estimate{score, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

std::optional<double> mean_margin(const Tally& tally, Side side) {
  if (tally.margins == 0) return std::nullopt;
  return static_cast<double>(side == Side::south ? tally.margin_sum : -tally.margin_sum) /
         static_cast<double>(tally.margins);
}

double normal_below(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

}  // namespace pitlog
