// What each player chose in each graded position. It shows what goes wrong again and again, and who errs alike.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "pitlog/rules/position_map.h"
#include "pitlog/stats/graded_choices.h"

namespace pitlog {

struct Mistake {
  std::int64_t game;
  std::size_t ply;
  Position position;
  Move played;
  Grade grade;
  /// The better move and what follows it, as far as that is known.
  std::vector<Move> line = {};
  /// Of a position that comes up again: the player's games with a mistake there, and all those that had it.
  std::uint64_t times = 1;
  std::uint64_t visits = 1;
};

/// Two players who, where either goes wrong in a position that both have had, mostly make the same mistake.
struct AlikePair {
  std::array<std::size_t, 2> players;
  std::uint64_t shared = 0;    ///< positions that both have had
  std::uint64_t erred = 0;     ///< those in which either made a mistake
  std::uint64_t together = 0;  ///< those in which both made the same one
};

class ChoiceTable {
 public:
  /// Games come in the order of their ids. Players are numbered from 0.
  void add(std::size_t player, std::int64_t game, const GradedChoice& choice);

  /// For each of so many players, the `most` that lost the most, the greatest first.
  [[nodiscard]] std::vector<std::vector<Mistake>> worst(std::size_t players, std::size_t most) const;
  /// Likewise the positions in which a player went wrong in several games, each with the usual wrong move.
  [[nodiscard]] std::vector<std::vector<Mistake>> recurring(std::size_t players, std::size_t most) const;
  /// Those for which "mostly" holds beyond chance, the clearest first. It goes by each player's first visit.
  [[nodiscard]] std::vector<AlikePair> alike() const;

 private:
  struct Visit {
    std::int64_t game;
    std::size_t ply;
    Move played;
    Move better;
    int value;
    int loss;
    int effort;

    [[nodiscard]] Mistake as_mistake(const Position& position) const {
      return {game, ply, position, played, {value, loss, better, effort}};
    }
  };
  /// By player, in the order of their games.
  using VisitsByPlayer = std::map<std::size_t, std::vector<Visit>>;

  PositionMap<VisitsByPlayer> positions_;
};

}  // namespace pitlog
