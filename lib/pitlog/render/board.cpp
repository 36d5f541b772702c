// North sits at the top, so its row of pits runs from right to left.
#include "pitlog/render/board.h"

#include <fmt/format.h>

#include "pitlog/render/page.h"
#include "pitlog/rules/board_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

std::string seat_label(const BoardView& board, Side side, const Style& style) {
  return board.mover == side ? style.paint(say("{0} to move", side_name(side)), Colour::bold) : side_name(side);
}

std::string draw_pits(const BoardView& board, const BoardView& before, Move marked, const Style& style) {
  const int pits = board.columns();
  const auto cell = [&](const std::string& content, bool has_changed, bool is_marked = false) {
    const std::string text = is_marked ? fmt::format("{:>4}", '[' + content + ']') : fmt::format("{:>3} ", content);
    return has_changed ? style.paint(text, Colour::yellow) : text;
  };
  const auto pit_at = [&](Side side, int column) { return side == Side::south ? column + 1 : pits - column; };
  const auto numbers = [&](Side side) {
    std::string line = "      ";
    for (int column = 0; column < pits; ++column)
      line += fmt::format("{:>3}  ", pit_name(board.rules, {side, pit_at(side, column)}));
    return style.paint(line, Colour::dim) + "       " + seat_label(board, side, style) + '\n';
  };
  const auto row = [&](Side side) {
    std::string line = "│    │";
    for (int column = 0; column < pits; ++column) {
      const int pit = pit_at(side, column);
      const BoardView::Place& place = board.at(side, pit - 1);
      const bool is_marked = board.mover == side && marked == Move::sow(pit);
      line += cell(place.owner ? "X" : std::to_string(place.seeds), place != before.at(side, pit - 1), is_marked) + "│";
    }
    return line + "    │\n";
  };
  const auto store = [&](Side side) {
    return cell(std::to_string(board.stores->of(side)), board.stores->of(side) != before.stores->of(side));
  };
  std::string text = numbers(Side::north);
  text += "┌" + repeat("────┬", pits + 1) + "────┐\n";
  text += row(Side::north);
  text += "│" + store(Side::north) + "├" + repeat("────┼", pits - 1) + "────┤" + store(Side::south) + "│\n";
  text += row(Side::south);
  text += "└" + repeat("────┴", pits + 1) + "────┘\n";
  return text + numbers(Side::south);
}

std::string draw_cells(const BoardView& board, const BoardView& before, Move marked, const Style& style) {
  const auto row = [&](Side side) {
    const int index = static_cast<int>(index_of(side));
    std::string line = style.paint(std::to_string(index + 1), Colour::dim) + " │";
    for (int column = 0; column < board.columns(); ++column) {
      const Cell cell{column, index};
      const std::optional<Side> ball = board.at(side, column).owner;
      std::string text = "·";
      Colour colour = Colour::dim;
      if (ball) {
        text = *ball == Side::south ? "S" : "N";
        colour = *ball == Side::south ? Colour::red : Colour::cyan;
      }
      const bool is_marked = marked.is_ball() && (marked.from() == cell || marked.to() == cell);
      text = is_marked ? fmt::format("[{}]", text) : fmt::format(" {} ", text);
      line += style.paint(text, ball == before.at(side, column).owner ? colour : Colour::yellow);
    }
    return line + "│  " + seat_label(board, side, style) + '\n';
  };
  std::string letters = "  ";
  for (int column = 0; column < board.columns(); ++column) {
    letters += fmt::format("  {}", static_cast<char>('a' + column));
  }
  const std::string edge = repeat("───", board.columns());
  return "  ┌" + edge + "┐\n" + row(Side::north) + row(Side::south) + "  └" + edge + "┘\n" +
         style.paint(letters, Colour::dim) + '\n';
}

}  // namespace

std::string draw_board(const Position& position, const Style& style, const Position* before, Move marked) {
  const BoardView board(position);
  const BoardView earlier(before != nullptr ? *before : position);
  return board.stores ? draw_pits(board, earlier, marked, style) : draw_cells(board, earlier, marked, style);
}

}  // namespace pitlog
