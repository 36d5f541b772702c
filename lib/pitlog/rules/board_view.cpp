#include "pitlog/rules/board_view.h"

#include "pitlog/rules/dispatch.h"

namespace pitlog {

BoardView::BoardView(const Position& position) : rules(position.rules()), stores(position.score()) {
  if (!position.over()) mover = position.mover();
  with_board(position, [&]<class B>(const B& board) {
    using G = GameOf<B>;
    for (const Side row : {Side::south, Side::north}) {
      for (int column = 0; column < G::columns(board.rules()); ++column) {
        const std::optional<Side> owner = G::owner(board, row, column);
        rows[index_of(row)].push_back({stores && !owner ? G::content(board, row, column) : 0, owner});
      }
    }
  });
}

SowingPath path_of(const Position& position, Move move) {
  return with_board(position, [&]<class B>(const B& board) { return GameOf<B>::path_of(board, move); });
}

}  // namespace pitlog
