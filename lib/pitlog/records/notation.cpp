#include "pitlog/records/notation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// Every notation is a run of codes: pit 1's, and the step from one pit to the next.
struct Run {
  int first;
  int step = 1;
};

Run run_of(Notation notation, Side side, int pits) {
  const int north = side == Side::north ? 1 : 0;
  switch (notation) {
    case Notation::pits:
      return {1};
    case Notation::zero:
      return {0};
    case Notation::ring:
      return {1 + north * (pits + 1)};
    case Notation::ring0:
      return {north * (pits + 1)};
    case Notation::flat:
      return {1 + north * pits};
    case Notation::flat0:
      return {north * pits};
    case Notation::columns:
      return north != 0 ? Run{pits, -1} : Run{1};
    case Notation::letters:
      return {Token::letter(north != 0 ? 'a' : 'A').code()};
    case Notation::reversed:
      return {pits, -1};
  }
  return {1};
}

}  // namespace

Notation parse_notation(std::string_view name) {
  for (std::size_t i = 0; i < kNotationNames.size(); ++i) {
    if (equals_lower(name, kNotationNames.at(i))) return static_cast<Notation>(i);
  }
  throw Error(
      say("there is no notation {0}; use one of {1}", quote(name), fmt::to_string(fmt::join(kNotationNames, ", "))));
}

Token Token::of(Move move, Side side, Notation notation, int pits) {
  if (move.is_ball()) return cells(move.from(), move.to());
  if (move == Move::swap()) return swap();
  if (move == Move::pass()) return pass();
  const Run run = run_of(notation, side, pits);
  return Token(run.first + (move.pit() - 1) * run.step);
}

std::array<Cell, 2> Token::ends() const {
  if (code_ < kCells) return {ball().from(), ball().to()};
  const int from = (code_ - kCells) / kCellCount;
  const int to = (code_ - kCells) % kCellCount;
  return {Cell{from / 9, from % 9}, Cell{to / 9, to % 9}};
}

Move Token::move(Side side, Notation notation, int pits, MoveStyle style) const {
  if (notation == Notation::pits && is_in(style)) {
    if (is_letter()) return move(side, Notation::letters, pits, style);
    for (int pit = 1; pit <= pits; ++pit) {
      if (is_cells() ? ends()[0] == cell_of({side, pit}, pits) : code_ / 10 == pit) return Move::sow(pit);
    }
    return {};
  }
  if (is_cells()) return ball();
  if (*this == swap()) return Move::swap();
  if (*this == pass()) return Move::pass();
  const Run run = run_of(notation, side, pits);
  const int pit = (code_ - run.first) * run.step + 1;
  return pit >= 1 && pit <= pits ? Move::sow(pit) : Move();
}

std::string Token::text() const {
  if (is_number()) return std::to_string(code_);
  if (is_letter()) return {static_cast<char>(code_ & 0x7F)};
  if (is_cells()) return to_string(ends()[0]) + '-' + to_string(ends()[1]);
  return *this == swap() ? "swap" : "pass";
}

}  // namespace pitlog
