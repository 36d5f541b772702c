// Counts how often positions come up, for a game's RepetitionRule.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "pitlog/rules/boards.h"
#include "pitlog/rules/dispatch.h"

namespace pitlog {

/// It keeps nothing, and costs nothing, in a game whose positions cannot repeat.
template <Playable B>
class PositionHistory {
 public:
  void add(const B& position) {
    if constexpr (GameOf<B>::kFacts.repeats()) {
      // Seeds never leave a store, so nothing from before a capture comes up again.
      if (!seen_.empty() && score_of(seen_.back()) != score_of(position)) seen_.clear();
      seen_.push_back(position);
    }
  }
  [[nodiscard]] int visits(const B& position) const { return static_cast<int>(std::ranges::count(seen_, position)); }
  /// If the last position added has come up often enough to end the game.
  [[nodiscard]] std::optional<Outcome> outcome() const {
    using G = GameOf<B>;
    if (seen_.empty() || seen_.back().over()) return std::nullopt;
    const int enough = G::kFacts.repetition.visits + G::further_visits(seen_.back().rules());
    if (visits(seen_.back()) < enough) return std::nullopt;
    return G::outcome_of_repetition(board_of<typename G::Board>(widen(seen_.back())));
  }

 private:
  std::vector<B> seen_;
};

/// Plays `plies`, which are legal, on `position`, and returns all the positions on the way, both ends included.
template <Playable B, class Plies>
PositionHistory<B> play_with_history(B& position, const Plies& plies) {
  PositionHistory<B> history;
  history.add(position);
  for (const auto& ply : plies) {
    position.play(ply.move);
    history.add(position);
  }
  return history;
}

/// That of a game that ends after `plies`, if a repetition may end it there.
template <class Plies>
std::optional<Outcome> outcome_by_repetition(const Position& start, const Plies& plies) {
  if (!facts_of(start.rules()).repeats()) return std::nullopt;
  return with_board(start, [&](auto board) { return play_with_history(board, plies).outcome(); });
}

/// How many of `plies` are played until a repetition first ends the game, or else all of them.
template <class Plies>
std::size_t plies_until_repetition(const Position& start, const Plies& plies) {
  return with_board(start, [&]<class B>(B board) {
    PositionHistory<B> history;
    history.add(board);
    std::size_t played = 0;
    for (; played < plies.size() && !history.outcome(); ++played) {
      board.play(plies[played].move);
      history.add(board);
    }
    return played;
  });
}

}  // namespace pitlog
