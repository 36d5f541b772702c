// From a position to its game's plain board.
#pragma once

#include <variant>

#include "pitlog/games/dispatch.h"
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
