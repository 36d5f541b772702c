// Looks for one position in many games at once.
#include <algorithm>
#include <cassert>

#include "pitlog/games/kalah/game.h"
#include "pitlog/games/kalah/records/lane_sizes.h"
#include "pitlog/records/lane_games.h"

namespace pitlog {
namespace {

using Group = std::span<SkimmedMoves* const>;

// At most N games. Lanes sweep only when asked for their stores, so a last position is known by its score.
template <std::size_t N, int Pits>
[[gnu::always_inline]] inline bool any_reaches(const KalahPosition& target, Group group) {
  LaneGames<N> games(group);
  KalahLanes<N, Pits> board(target.rules());
  for (std::size_t ply = 0; ply < games.longest(); ++ply) {
    if (ply % games.kSquare == 0) games.load(ply);
    board.play(Lanes<N>::load(games.row(ply)), games.have(ply));
    if (!target.over() && board.shows_position(target).bits() != 0) return true;
  }
  if (!target.over()) return false;
  const auto stores = board.stores();
  const Lanes<N> ends_there = board.over() & stores[0].is(target.score().south) & stores[1].is(target.score().north);
  return ends_there.bits() != 0;
}

template <int Pits>
struct SearchAll {
  template <std::size_t N>
  struct In {
    [[gnu::always_inline]] static bool run(const RuleSet& /*rules*/, const KalahPosition& target, Group games) {
      for (std::size_t first = 0; first < games.size(); first += N) {
        if (any_reaches<N, Pits>(target, games.subspan(first, std::min(N, games.size() - first)))) return true;
      }
      return false;
    }
  };
};

}  // namespace

bool Kalah::any_may_reach(const Board& target, Group games) {
  assert(fits_in_lanes(target.rules()));
  // The lanes are compared after each ply, and so never at the start.
  if (target == Board(target.rules())) return true;
  return with_lanes_for<SearchAll>(target.rules(), target, games);
}

}  // namespace pitlog
