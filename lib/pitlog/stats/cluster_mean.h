// A mean over plies or games that come in clusters, and tests of whether two of them differ beyond chance.
//
// The plies of a game are not independent, and nor are the games that a pair of bots plays again and again. So each
// cluster is one observation, as is usual for a ratio in a cluster sample.
#pragma once

#include <cstdint>
#include <optional>

#include "pitlog/stats/estimates.h"

namespace pitlog {

struct Cluster {
  std::uint64_t count = 0;
  double sum = 0;

  void add(double value) { *this += {1, value}; }
  Cluster& operator+=(const Cluster& other) {
    count += other.count;
    sum += other.sum;
    return *this;
  }
};

class ClusterMean {
 public:
  /// An empty one is passed over.
  void add(const Cluster& cluster);
  ClusterMean& operator+=(const ClusterMean& other) { return add_times(1, other); }
  ClusterMean& operator-=(const ClusterMean& part) { return add_times(-1, part); }

  [[nodiscard]] std::uint64_t clusters() const { return clusters_; }
  [[nodiscard]] std::uint64_t count() const { return total_.count; }
  [[nodiscard]] double sum() const { return total_.sum; }
  /// Nothing if it is empty.
  [[nodiscard]] std::optional<double> mean() const;
  /// Of the mean. It has two clusters or more.
  [[nodiscard]] double variance() const;
  /// With 95%, for values that are not negative. Nothing for fewer than two clusters.
  [[nodiscard]] std::optional<double> low() const;
  [[nodiscard]] std::optional<double> high() const;

 private:
  ClusterMean& add_times(int factor, const ClusterMean& other);
  [[nodiscard]] double half_width() const;

  std::uint64_t clusters_ = 0;
  Cluster total_;
  // Sums over the clusters.
  double count_squared_ = 0;
  double sum_squared_ = 0;
  double count_by_sum_ = 0;
};

enum class Shift { too_few, unclear, lower, higher };

constexpr std::uint64_t kFewestClustersToCompare = 10;

/// How `later` stands to `earlier`. Chance alone gives `lower` or `higher` at most once in a hundred times.
Shift shift_between(const ClusterMean& earlier, const ClusterMean& later);

/// So many `hits` out of so many `tries`.
struct Share {
  double hits;
  double tries;
};

/// By how many standard deviations `share` exceeds the chance `usual`, or `other`; negative if it falls short. It is
/// the signed root of the G-test, which holds up where a count is small or 0.
double excess_over(Share share, double usual);
double excess_over(Share share, Share other);

/// Whether chance would give such an excess, in any of so many `tests`, less than once in a hundred times.
bool is_beyond_chance(double excess, std::uint64_t tests);

}  // namespace pitlog
