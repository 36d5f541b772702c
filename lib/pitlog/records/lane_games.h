// What is needed to put games into lanes, whatever is then asked of them.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "pitlog/records/skimmed_moves.h"
#include "pitlog/support/lanes.h"

namespace pitlog {

/// The plies of up to N games, transposed: a game keeps its plies side by side, but the board wants a row with the same
/// ply of every game. That is done in squares of sixteen games by sixteen plies.
template <std::size_t N>
class LaneGames {
 public:
  static constexpr std::size_t kSquare = 16;

  /// `bytes` says which of a game's arrays is meant by its plies.
  [[gnu::always_inline]] explicit LaneGames(std::span<SkimmedMoves* const> games,
                                            SkimmedMoves::Bytes SkimmedMoves::*bytes = &SkimmedMoves::plies) {
    for (std::size_t lane = 0; lane < N; ++lane) {
      SkimmedMoves& game = lane < games.size() ? *games[lane] : none_;
      sizes_[lane] = static_cast<std::uint8_t>(game.size);
      plies_[lane] = (game.*bytes).data();
      longest_ = std::max<std::size_t>(longest_, game.size);
    }
  }

  [[nodiscard]] std::size_t longest() const { return longest_; }
  /// A mask of the games that have this ply.
  [[gnu::always_inline]] Lanes<N> have(std::size_t ply) const {
    return Lanes<N>::load(sizes_.data()).exceeds(static_cast<int>(ply));
  }
  /// One of the plies that were last loaded.
  [[gnu::always_inline]] std::uint8_t* row(std::size_t ply) { return rows_[ply % kSquare].data(); }

  /// `first` is a multiple of kSquare.
  [[gnu::always_inline]] void load(std::size_t first) {
    for (std::size_t lane = 0; lane < N; lane += kSquare) {
      std::array<Lanes<kSquare>, kSquare> square;
      for (std::size_t i = 0; i < kSquare; ++i) square[i] = Lanes<kSquare>::load(plies_[lane + i] + first);
      Lanes<kSquare>::transpose(square);
      for (std::size_t i = 0; i < kSquare; ++i) square[i].store(&rows_[i][lane]);
    }
  }

  /// Puts the rows back into the games.
  [[gnu::always_inline]] void store(std::size_t first) const {
    for (std::size_t lane = 0; lane < N; lane += kSquare) {
      std::array<Lanes<kSquare>, kSquare> square;
      for (std::size_t i = 0; i < kSquare; ++i) square[i] = Lanes<kSquare>::load(&rows_[i][lane]);
      Lanes<kSquare>::transpose(square);
      for (std::size_t i = 0; i < kSquare; ++i) square[i].store(plies_[lane + i] + first);
    }
  }

 private:
  SkimmedMoves none_;  // for the lanes that have no game
  std::array<std::uint8_t, N> sizes_;
  std::array<std::uint8_t*, N> plies_;
  std::size_t longest_ = 0;
  std::array<std::array<std::uint8_t, N>, kSquare> rows_;
};

}  // namespace pitlog
