// The strengths and first-move terms that make some results most likely, in log odds, with their uncertainty.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace pitlog {

/// Games between the same two players. The unknowns are the players' strengths, then each rule set's first-move term.
struct Meeting {
  std::uint32_t south;
  std::uint32_t north;
  std::uint32_t first_move;
  std::uint32_t games;
  std::uint32_t wins;  ///< South's
  std::uint32_t draws;

  [[nodiscard]] double points() const { return wins + draws / 2.0; }
};

/// Labels each player with one member of their group.
///
/// A group is a strongly connected component: each member took points from each other one, directly or through a chain.
/// If A and B have beaten each other and C has only lost to B, the groups are {A, B} and {C}. The best fit puts groups
/// infinitely far apart, so only the games within one say anything of strength.
std::vector<std::uint32_t> groups_of(const std::vector<Meeting>& meetings, std::size_t players);

/// An unknown, less another or less the average of its group. A first-move term stands alone.
struct Contrast {
  std::size_t unknown;
  std::optional<std::size_t> other = {};
};

class StrengthFit {
 public:
  /// All the meetings are within groups. Both must outlive it. `first_move_spread` is the standard deviation of those
  /// terms' prior. Throws Error if it does not converge.
  StrengthFit(const std::vector<Meeting>& meetings, const std::vector<std::uint32_t>& groups, std::size_t unknowns,
              double first_move_spread);
  ~StrengthFit();

  /// Each group's strengths average 0.
  [[nodiscard]] double value(const Contrast& contrast) const;
  /// If the opponents' strengths were known exactly, which is less than `variance` in a large group.
  [[nodiscard]] double variance_by_own_games(std::size_t player) const;

  /// Makes each `variance` quick, at a cost that grows with the cube of the unknowns.
  void invert();
  /// Otherwise each takes about a fifth as long as the fit.
  [[nodiscard]] double variance(const Contrast& contrast) const;

 private:
  class Work;
  std::unique_ptr<Work> work_;  // which keeps Eigen out of this header
};

}  // namespace pitlog
