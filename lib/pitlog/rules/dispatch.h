// From a rule set or a position to its game's description. This is how code outside games/ asks about a game.
#pragma once

#include <array>
#include <cstddef>
#include <variant>

#include "pitlog/games/all.h"
#include "pitlog/rules/position.h"

namespace pitlog {

/// The inside of a Position, whose installed header offers no way to it that serves any game.
struct BoardAccess {
  using Boards = Position::Boards;

  static const Boards& boards(const Position& position) { return position.board_; }
  template <PlainBoard B>
  static Position wrap(const B& board) {
    return Position(Boards(board));
  }
};

namespace detail {

template <GameDescription... Gs>
constexpr std::array<GameFacts, sizeof...(Gs)> list_facts(TypeList<Gs...> /*games*/) {
  return {Gs::kFacts...};
}

template <class Work, class First, class... Rest>
decltype(auto) with_game_among(TypeList<First, Rest...> /*games*/, Game game, Work& work) {
  if constexpr (sizeof...(Rest) > 0) {
    if (game != First::kFacts.game) return with_game_among(TypeList<Rest...>(), game, work);
  }
  return work(First());
}

template <class B, class First, class... Rest>
constexpr auto game_with_board(TypeList<First, Rest...> /*games*/) {
  if constexpr (std::is_same_v<B, typename First::Board> || First::FastBoards::template kHas<B>) {
    return First();
  } else {
    return game_with_board<B>(TypeList<Rest...>());
  }
}

}  // namespace detail

inline constexpr auto kAllFacts = detail::list_facts(Games());
static_assert(
    [] {
      for (std::size_t i = 0; i < kAllFacts.size(); ++i) {
        if (kAllFacts[i].game != static_cast<Game>(i)) return false;
      }
      return true;
    }(),
    "a game's facts must name that game");

constexpr const GameFacts& facts_of(Game game) { return kAllFacts[static_cast<std::size_t>(game)]; }
inline const GameFacts& facts_of(const RuleSet& rules) { return facts_of(rules.game()); }

/// The description of the game that has B as its plain board or as a fast one.
template <class B>
using GameOf = decltype(detail::game_with_board<B>(Games()));

/// Calls `work` with the game's description: `with_game(game, []<class G>(G) { return G::kFacts.title; })`.
template <class Work>
decltype(auto) with_game(Game game, Work&& work) {
  return detail::with_game_among(Games(), game, work);
}

/// Calls `work` with the plain board of `position`.
template <class Work>
decltype(auto) with_board(const Position& position, Work&& work) {
  return std::visit(work, BoardAccess::boards(position));
}

/// The plain board of `position`, which must be of B's game.
template <PlainBoard B>
const B& board_of(const Position& position) {
  return std::get<B>(BoardAccess::boards(position));
}

}  // namespace pitlog
