#include "pitlog/stats/cluster_mean.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace pitlog {
namespace {

// The quantile of Student's t that leaves 2.5% on each side. Past the table it is the Cornish-Fisher expansion
// (Abramowitz and Stegun, 26.7.5), which is then right to 0.01.
double student_t95(std::uint64_t degrees) {
  constexpr std::array kFew{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
  if (degrees <= kFew.size()) return kFew.at(degrees - 1);
  const auto n = static_cast<double>(degrees);
  const double z = kZ95;
  return z + (std::pow(z, 3) + z) / (4 * n) + (5 * std::pow(z, 5) + 16 * std::pow(z, 3) + 3 * z) / (96 * n * n);
}

// Twice the logarithm of how much likelier `share` is under its own rate than under `chance`.
double deviance_from(Share share, double chance) {
  const auto term = [](double seen, double expected) { return seen > 0 ? 2 * seen * std::log(seen / expected) : 0; };
  const double deviance =
      term(share.hits, share.tries * chance) + term(share.tries - share.hits, share.tries * (1 - chance));
  return std::max(deviance, 0.0);
}

}  // namespace

void ClusterMean::add(const Cluster& cluster) {
  if (cluster.count == 0) return;
  const auto count = static_cast<double>(cluster.count);
  ++clusters_;
  total_ += cluster;
  count_squared_ += count * count;
  sum_squared_ += cluster.sum * cluster.sum;
  count_by_sum_ += count * cluster.sum;
}

ClusterMean& ClusterMean::add_times(int factor, const ClusterMean& other) {
  clusters_ += factor * other.clusters_;
  total_ += {factor * other.total_.count, factor * other.total_.sum};
  count_squared_ += factor * other.count_squared_;
  sum_squared_ += factor * other.sum_squared_;
  count_by_sum_ += factor * other.count_by_sum_;
  return *this;
}

std::optional<double> ClusterMean::mean() const {
  return clusters_ == 0 ? std::nullopt : std::optional(total_.sum / static_cast<double>(total_.count));
}

double ClusterMean::variance() const {
  assert(clusters_ >= 2);
  const double ratio = *mean();
  const auto clusters = static_cast<double>(clusters_);
  const auto count = static_cast<double>(total_.count);
  // The sum over the clusters of (sum - ratio * count)².
  const double residuals = std::max(sum_squared_ - 2 * ratio * count_by_sum_ + ratio * ratio * count_squared_, 0.0);
  return residuals * clusters / (clusters - 1) / (count * count);
}

double ClusterMean::half_width() const { return student_t95(clusters_ - 1) * std::sqrt(variance()); }

std::optional<double> ClusterMean::low() const {
  return clusters_ < 2 ? std::nullopt : std::optional(std::max(*mean() - half_width(), 0.0));
}

std::optional<double> ClusterMean::high() const {
  return clusters_ < 2 ? std::nullopt : std::optional(*mean() + half_width());
}

// Welch's test, with the quantile of Student's t for the fewest clusters that it takes.
Shift shift_between(const ClusterMean& earlier, const ClusterMean& later) {
  constexpr double kT99 = 2.878;
  if (std::min(earlier.clusters(), later.clusters()) < kFewestClustersToCompare) return Shift::too_few;
  const double difference = *later.mean() - *earlier.mean();
  if (std::abs(difference) <= kT99 * std::sqrt(earlier.variance() + later.variance())) return Shift::unclear;
  return difference < 0 ? Shift::lower : Shift::higher;
}

double excess_over(Share share, double usual) {
  return std::copysign(std::sqrt(deviance_from(share, usual)), share.hits - usual * share.tries);
}

double excess_over(Share share, Share other) {
  if (share.tries == 0 || other.tries == 0) return 0;
  const double pooled = (share.hits + other.hits) / (share.tries + other.tries);
  const double deviance = deviance_from(share, pooled) + deviance_from(other, pooled);
  return std::copysign(std::sqrt(deviance), share.hits - pooled * share.tries);
}

// Bonferroni's bound.
bool is_beyond_chance(double excess, std::uint64_t tests) {
  constexpr double kFalseAlarms = 0.01;
  return normal_below(-excess) * static_cast<double>(tests) < kFalseAlarms;
}

}  // namespace pitlog
