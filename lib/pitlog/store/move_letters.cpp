#include "pitlog/store/move_letters.h"

namespace pitlog {
namespace {

constexpr int kRow = Move::kMaxColumns;

}  // namespace

void append_letters(std::string& out, const std::vector<Ply>& plies, Game game) {
  const std::size_t from = out.size();
  out.resize(from + plies.size() * (game == Game::kalah ? 1 : 2));
  char* next = out.data() + from;
  const auto first = [](Ply ply) { return 'A' + 32 * static_cast<int>(ply.side); };
  if (game == Game::kalah) {
    for (const Ply ply : plies) *next++ = static_cast<char>(first(ply) + ply.move.code() - 1);
    return;
  }
  for (const Ply ply : plies) {
    for (const Cell cell : {ply.move.from(), ply.move.to()}) {
      *next++ = static_cast<char>(first(ply) + (ply.move.is_ball() ? cell.row * kRow + cell.column : 'Z' - 'A'));
    }
  }
}

Move MoveLetters::ball_move(std::string_view pair) {
  if (pair == "ZZ" || pair == "zz") return Move::pass();
  if (pair.size() != 2) return {};
  const int from = (pair[0] & ~0x20) - 'A';
  const int to = (pair[1] & ~0x20) - 'A';
  if (from < 0 || to < 0 || from >= 2 * kRow || to >= 2 * kRow) return {};
  return Move::ball({from % kRow, from / kRow}, {to % kRow, to / kRow});
}

}  // namespace pitlog
