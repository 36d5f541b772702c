#include "pitlog/games/types.h"

#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

std::optional<Cell> parse_cell(std::string_view text) {
  const int column = ascii_lower(text[0]) - 'a';
  const int row = text[1] - '1';
  if (column < 0 || column >= Move::kMaxColumns || row < 0 || row > 1) return std::nullopt;
  return Cell{column, row};
}

}  // namespace

std::string side_name(Side side) { return side == Side::south ? say("South") : say("North"); }

std::string to_string(Score score) { return std::to_string(score.south) + '-' + std::to_string(score.north); }

std::string to_string(Cell cell) { return {static_cast<char>('a' + cell.column), static_cast<char>('1' + cell.row)}; }

std::string to_string(Move move) {
  if (move.is_ball()) return to_string(move.from()) + '-' + to_string(move.to());
  if (move == Move::swap()) return "swap";
  if (move == Move::pass()) return "pass";
  return std::to_string(move.pit());
}

std::optional<Move> Move::parse(std::string_view text) {
  if (equals_lower(text, "swap")) return swap();
  if (equals_lower(text, "pass")) return pass();
  if (const auto pit = parse_count(text); pit && *pit >= 1 && *pit <= kMaxPit) return sow(*pit);
  if (text.size() != 5 || text[2] != '-') return std::nullopt;
  const auto from = parse_cell(text);
  const auto to = parse_cell(text.substr(3));
  if (!from || !to) return std::nullopt;
  return ball(*from, *to);
}

std::string describe_sweep(const Effect& effect) {
  std::string text;
  for (const Side taker : {Side::south, Side::north}) {
    if (effect.swept.of(taker) == 0) continue;
    text += say("; final sweep: {0} takes {1}", side_name(taker), effect.swept.of(taker));
  }
  return text;
}

}  // namespace pitlog
