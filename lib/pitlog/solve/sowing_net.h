// What a SowingBoard shows its net, from the mover's side. Each pit and each store picks a row by its seeds.
#pragma once

#include <algorithm>

#include "pitlog/games/sowing_board.h"
#include "pitlog/solve/net.h"

namespace pitlog::sowing_net {

/// A pit has a row for each count below this. Then come those for a greater even count, an odd one, and a mark.
constexpr int kCounts = 42;
constexpr int kRowsPerPit = kCounts + 3;
constexpr int kRowsPerStore = 100;
constexpr int kFirstStoreRow = Net::kRows - 2 * kRowsPerStore;

inline int seeds_in_play(const SowingBoard& board) {
  return board.total_seeds() - board.score().south - board.score().north;
}

inline PickedRows rows_of(const SowingBoard& board) {
  PickedRows picked;
  int pit_row = 0;
  int store_row = kFirstStoreRow;
  for (const Side side : {board.mover(), opponent(board.mover())}) {
    for (int pit = 1; pit <= board.rules().pits(); ++pit) {
      const int seeds = board.seeds(side, pit);
      picked.add(pit_row + (pit == board.marked_pit(side) ? kCounts + 2 : std::min(seeds, kCounts + seeds % 2)));
      pit_row += kRowsPerPit;
    }
    picked.add(store_row + std::min(board.score().of(side), kRowsPerStore - 1));
    store_row += kRowsPerStore;
  }
  return picked;
}

/// The final lead of `side`, in kSeedParts. With no net it is the present one.
inline int guess(const Net* net, const SowingBoard& board, Side side) {
  const int lead = kSeedParts * board.score().lead(side);
  if (net == nullptr || board.over()) return lead;
  const int gain = net->guess(rows_of(board), seeds_in_play(board));
  return lead + (side == board.mover() ? gain : -gain);
}

/// `file`, if its net has learned on a board of this size.
inline const Net* for_board(const RuleSet& rules, std::string_view file) {
  const Net* net = Net::in(file);
  const bool fits = net != nullptr && net->pits == rules.pits() && net->most_seeds == 2 * rules.pits() * rules.seeds();
  return fits ? net : nullptr;
}

}  // namespace pitlog::sowing_net
