// How one player did in some games: the results, the faults, and what its log says of its thinking.
#pragma once

#include <optional>

#include "pitlog/solve/grades.h"
#include "pitlog/stats/cluster_mean.h"
#include "pitlog/store/tally.h"

namespace pitlog {

/// A number that plies have, such as their time.
struct PlyFigure {
  Cluster all;
  double greatest = 0;

  void add(std::optional<double> value);
  [[nodiscard]] std::optional<double> mean() const;
};

/// A bot's evaluations beside the proved values of the same positions, both for the side to move.
class EvalFit {
 public:
  void add(double eval, double value);

  [[nodiscard]] std::uint64_t plies() const { return plies_; }
  /// How much too high they are, and how far off, on average. Both need a ply.
  [[nodiscard]] double bias() const { return (evals_ - values_) / static_cast<double>(plies_); }
  [[nodiscard]] double error() const { return errors_ / static_cast<double>(plies_); }
  /// Pearson's, which holds whatever the bot's unit. Nothing if either is constant.
  [[nodiscard]] std::optional<double> correlation() const;

 private:
  std::uint64_t plies_ = 0;
  // Sums over the plies.
  double evals_ = 0;
  double values_ = 0;
  double errors_ = 0;
  double evals_squared_ = 0;
  double values_squared_ = 0;
  double products_ = 0;
};

struct Performance {
  Tally tally;  ///< from the player's seat
  std::uint64_t forfeits = 0;
  std::uint64_t losses_on_time = 0;
  PlyFigure seconds;
  PlyFigure depth;
  PlyFigure eval;
  EvalFit fit;

  void add(const Record& game, const Grades& grades, Side side);
};

}  // namespace pitlog
