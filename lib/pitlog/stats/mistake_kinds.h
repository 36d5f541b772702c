// Of which kind a mistake is, and which kinds a position gives the chance to make.
#pragma once

#include <string_view>
#include <vector>

#include "pitlog/rules/position.h"

namespace pitlog {

/// A game's own kinds, and then "other". A kind's number is its place here.
std::vector<std::string_view> mistake_kinds(Game game);
std::vector<std::string> mistake_kinds_of_all_games();

/// Whether the legal moves differ in what that kind is about. Every choice is a chance for "other".
bool gives_chance(const Position& position, std::size_t kind);

/// The share of the legal moves that would be a mistake of this kind, if only `best` were right.
double risk_at_random(const Position& position, Move best, std::size_t kind);

/// `better` may be no move, if time did not allow to find one. The kind is then "other".
std::size_t kind_of_mistake(const Position& position, Move played, Move better);

inline std::string_view name_of_mistake(const Position& position, Move played, Move better) {
  return mistake_kinds(position.rules().game())[kind_of_mistake(position, played, better)];
}

}  // namespace pitlog
