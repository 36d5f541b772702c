// What a player gives away with a move, on average: seeds, or in a race, moves.
#pragma once

#include <array>
#include <optional>

#include "pitlog/solve/grades.h"
#include "pitlog/stats/cluster_mean.h"
#include "pitlog/stats/graded_choices.h"
#include "pitlog/support/messages.h"

namespace pitlog {

/// Over plies with a choice of moves. Each game is a cluster.
class MeanLoss : public ClusterMean {
 public:
  /// One game's sums.
  struct Sums {
    Cluster loss;
    std::uint64_t proved_plies = 0;

    void add(const GradedChoice& choice);
  };

  void add_game(const Sums& game);

  [[nodiscard]] bool has_estimates() const { return proved_plies_ < count(); }
  /// Nothing if there is no ply.
  [[nodiscard]] std::optional<double> proved_share() const;

 private:
  std::uint64_t proved_plies_ = 0;
};

/// Thirds of the seeds that were in play at the usual start, or of the way that a side then had to go.
constexpr std::array<std::string_view, 3> kPhaseNames{message("opening"), message("middle"), message("endgame")};

struct Accuracy {
  MeanLoss overall;
  std::array<MeanLoss, kPhaseNames.size()> by_phase;

  /// The graded plies that `sides`, one or both, chose in `game`.
  void add_game(const Record& game, const Grades& grades, std::array<bool, 2> sides);
};

}  // namespace pitlog
