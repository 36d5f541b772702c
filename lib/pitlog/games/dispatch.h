// From a rule set to its game's description. This is how code outside a game's folder asks about the game.
#pragma once

#include <array>
#include <cstddef>

#include "pitlog/games/all.h"

namespace pitlog {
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

}  // namespace pitlog
