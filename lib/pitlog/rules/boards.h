// Chooses the fastest board for a position, once a game, so that the loop over its moves is compiled for that board.
#pragma once

#include <optional>
#include <variant>

#include "pitlog/rules/dispatch.h"

namespace pitlog {
namespace detail {

template <PlainBoard B, class Work>
decltype(auto) with_first_that_fits(TypeList<> /*fast*/, const B& board, Work& work) {
  return work(board);
}

template <PlainBoard B, class Work, Playable First, class... Rest>
decltype(auto) with_first_that_fits(TypeList<First, Rest...> /*fast*/, const B& board, Work& work) {
  if (First::fits(board)) return work(First(board));
  return with_first_that_fits(TypeList<Rest...>(), board, work);
}

template <class... Gs>
constexpr auto list_boards(TypeList<Gs...> /*games*/) {
  return ((typename Gs::FastBoards() + TypeList<typename Gs::Board>()) + ...);
}

}  // namespace detail

/// Calls `work` with `position` on the fastest board that can hold it and all that can follow from it.
template <class Work>
decltype(auto) with_fastest(const Position& position, Work&& work) {
  return with_board(position, [&]<class B>(const B& board) -> decltype(auto) {
    return detail::with_first_that_fits(typename GameOf<B>::FastBoards(), board, work);
  });
}

/// What `with_fastest` chose, kept for many games.
using FastestBoard = decltype(variant_of(detail::list_boards(Games())));

inline FastestBoard fastest(const Position& position) {
  return with_fastest(position, [](const auto& board) { return FastestBoard(board); });
}

/// `position` on a B, if a B can hold it.
template <Playable B>
std::optional<B> narrow(const Position& position) {
  const auto* plain = std::get_if<typename GameOf<B>::Board>(&BoardAccess::boards(position));
  if (plain == nullptr) return std::nullopt;
  if constexpr (!PlainBoard<B>) {
    if (!B::fits(*plain)) return std::nullopt;
  }
  return B(*plain);
}

/// From any board back to a Position.
template <Playable B>
Position widen(const B& board) {
  if constexpr (PlainBoard<B>) {
    return BoardAccess::wrap(board);
  } else {
    return BoardAccess::wrap(board.unpack());
  }
}

template <Playable B>
std::optional<Score> score_of(const B& board) {
  if constexpr (GameOf<B>::kFacts.scored) {
    return board.score();
  } else {
    return std::nullopt;
  }
}

/// Those in the pits and in the stores; 0 in a game that has no score.
int total_seeds(const Position& position);

/// The stores, if each side took the seeds of its row. The game has a score.
Score score_with_rows(const Position& position);

/// The result of a game that is not over, if no play can change it any more.
Result decided_result(const Position& position);

}  // namespace pitlog
