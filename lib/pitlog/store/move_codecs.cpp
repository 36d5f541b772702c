#include "pitlog/store/move_codecs.h"

#include <optional>

namespace pitlog {
namespace {

constexpr int kCellsInRow = Move::kMaxColumns;
constexpr int kPassIndex = 'Z' - 'A';

int alphabet_index_of(Cell cell) { return cell.row * kCellsInRow + cell.column; }

std::optional<Cell> cell_named(char letter) {
  const int index = alphabet_index(letter);
  if (index < 0 || index >= 2 * kCellsInRow) return std::nullopt;
  return Cell{index % kCellsInRow, index / kCellsInRow};
}

}  // namespace

void BallCodec::write(Ply ply, char* letters) {
  const bool passes = ply.move == Move::pass();
  letters[0] = ply_letter(passes ? kPassIndex : alphabet_index_of(ply.move.from()), ply.side);
  letters[1] = ply_letter(passes ? kPassIndex : alphabet_index_of(ply.move.to()), ply.side);
}

Move BallCodec::read(std::string_view letters) {
  if (letters.size() < kLetters) return {};
  if (letters.starts_with("ZZ") || letters.starts_with("zz")) return Move::pass();
  const std::optional<Cell> from = cell_named(letters[0]);
  const std::optional<Cell> to = cell_named(letters[1]);
  return from && to ? Move::ball(*from, *to) : Move();
}

}  // namespace pitlog
