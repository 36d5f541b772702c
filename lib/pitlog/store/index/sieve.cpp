#include "pitlog/store/index/sieve.h"

#include <array>
#include <cstring>
#include <optional>
#include <span>

#include "pitlog/records/check/lane_games.h"

namespace pitlog::index {
namespace {

using Games = std::span<SkimmedMoves* const>;

constexpr std::size_t kGroup = 32;

template <int Pits>
struct Meet {
  template <std::size_t N>
  struct In {
    [[gnu::always_inline]] static bool run(const RuleSet& rules, const KalahPosition& target, Games group) {
      for (std::size_t first = 0; first < group.size(); first += N) {
        LaneGames<N> games(group.subspan(first, std::min(N, group.size() - first)));
        KalahLanes<N, Pits> board(rules);
        for (std::size_t ply = 0; ply < games.longest(); ++ply) {
          if (ply % games.kSquare == 0) games.load(ply);
          board.play(Lanes<N>::load(games.row(ply)), games.have(ply));
          if (!target.over() && board.show(target).bits() != 0) return true;
        }
        if (!target.over()) continue;
        const auto stores = board.stores();
        const Lanes<N> ends_there =
            board.over() & stores[0].is(target.score().south) & stores[1].is(target.score().north);
        if (ends_there.bits() != 0) return true;
      }
      return false;
    }
  };
};

// Seeds never leave the stores, so a side can lead at the end by no more than all that the other has not stored yet.
bool may_end_with(std::optional<int> margin, const KalahPosition& target, int seeds) {
  return !margin || target.swap_ahead() ||
         (*margin <= seeds - 2 * target.score().north && -*margin <= seeds - 2 * target.score().south);
}

}  // namespace

bool may_reach_in_block(ByteReader block, const KalahPosition& target) {
  const RuleSet& rules = target.rules();
  if (!fits_in_lanes(rules) || target == KalahPosition(rules)) return true;
  thread_local std::array<SkimmedMoves, kGroup> games;
  std::array<SkimmedMoves*, kGroup> group{};
  Games waiting;
  SkimmedMoves line;
  while (!block.done()) {
    const BlockGame game = block.game(Game::kalah);
    if (game.outcome.has_set_up() || game.plies > SkimmedMoves::kMostPlies || game.shared > line.size) return true;
    std::uint8_t* const rest = &line.plies[game.shared];
    for (std::size_t i = 0; i < game.rest.size(); ++i) {
      const auto two = static_cast<std::uint8_t>(game.rest[i]);
      const auto spread = static_cast<std::uint16_t>((two | two << 4) & 0x0F0F);
      std::memcpy(rest + 2 * i, &spread, sizeof spread);
    }
    line.size = static_cast<std::uint32_t>(game.plies);
    if (!may_end_with(game.outcome.margin(), target, 2 * rules.pits() * rules.seeds())) continue;

    SkimmedMoves& next = *(group[waiting.size()] = &games[waiting.size()]);
    next.size = line.size;
    std::memcpy(next.plies.data(), line.plies.data(), line.size);
    waiting = {group.data(), waiting.size() + 1};
    if (waiting.size() < kGroup) continue;
    if (with_lanes_for<Meet>(rules, target, waiting)) return true;
    waiting = {};
  }
  return with_lanes_for<Meet>(rules, target, waiting);
}

}  // namespace pitlog::index
