// What a player gives away with a move, on average: seeds, or in a race, moves.
#pragma once

#include <array>
#include <optional>

#include "pitlog/solve/grades.h"
#include "pitlog/support/messages.h"

namespace pitlog {

/// Over plies with a choice of moves. The plies of a game are not independent, so the interval takes each game as one
/// observation, as is usual for a ratio in a cluster sample.
class MeanLoss {
 public:
  /// One game's sums.
  struct Sums {
    std::uint64_t plies = 0;
    std::uint64_t proved_plies = 0;
    double loss = 0;
  };

  void add_game(const Sums& game);

  [[nodiscard]] std::uint64_t plies() const { return total_.plies; }
  [[nodiscard]] bool has_estimates() const { return total_.proved_plies < total_.plies; }
  /// These two are nothing if there is no ply.
  [[nodiscard]] std::optional<double> mean() const;
  [[nodiscard]] std::optional<double> proved_share() const;
  /// The ends of the 95% interval. Nothing for fewer than two games.
  [[nodiscard]] std::optional<double> low() const;
  [[nodiscard]] std::optional<double> high() const;

 private:
  [[nodiscard]] double half_width() const;

  std::uint64_t games_ = 0;
  Sums total_;
  // Sums over the games.
  double plies_squared_ = 0;
  double loss_squared_ = 0;
  double plies_by_loss_ = 0;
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
