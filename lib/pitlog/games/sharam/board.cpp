#include "pitlog/games/sharam/board.h"

#include "pitlog/games/sharam/game.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/hash.h"
#include "pitlog/support/messages.h"

namespace pitlog {

SharamPosition::SharamPosition(const RuleSet& rules) : rules_(rules) {
  balls_ = {home(Side::south), home(Side::north)};
}

SharamPosition::SharamPosition(const RuleSet& rules, Cells south, Cells north, Side mover)
    : rules_(rules), balls_{south, north}, mover_(mover) {
  end_if_won();
}

SharamPosition SharamPosition::parse(const RuleSet& rules, std::string_view text) {
  SharamPosition position(rules);
  const std::string lower = ascii_lower(text);
  const auto words = split_words(lower);
  const auto rows = split(words.size() == 2 ? words[0] : "", '/');
  if (rows.size() != 2 || words[0].find_first_not_of("sn./") != std::string_view::npos ||
      (words[1] != "s" && words[1] != "n" && words[1] != "-")) {
    throw RulesError(say("write a position as row 1, row 2 and the side to move: {0}", position.text()));
  }
  position.balls_ = {};
  for (int row = 0; row < 2; ++row) {
    if (static_cast<int>(rows[row].size()) != position.columns()) {
      throw RulesError(
          say("row {0} has {1} cells; {2} has {3}", row + 1, rows[row].size(), rules.name(), position.columns()));
    }
    for (int column = 0; column < position.columns(); ++column) {
      const char ball = rows[row][column];
      if (ball != '.') position.balls_[ball == 's' ? 0 : 1] |= bit({column, row});
    }
  }
  for (const Side side : {Side::south, Side::north}) {
    const int count = std::popcount(position.balls(side));
    if (count != rules.balls()) {
      throw RulesError(say("{0} has {1} balls; {2} has {3}", side_name(side), count, rules.name(), rules.balls()));
    }
  }
  position.mover_ = words[1] == "n" ? Side::north : Side::south;
  position.over_ = words[1] == "-";
  if (position.over_) position.end_if_won();
  return position;
}

std::optional<Side> SharamPosition::ball_at(Cell cell) const {
  if ((balls_[0] & bit(cell)) != 0) return Side::south;
  if ((balls_[1] & bit(cell)) != 0) return Side::north;
  return std::nullopt;
}

Refusal SharamPosition::refusal(Move move) const {
  if (over_) return Refusal::game_over;
  if (move == Move::pass()) return legal_moves()[0] == move ? Refusal::none : Refusal::pass_with_moves;
  if (!move.is_ball()) return Refusal::other_game;
  const Cell from = move.from();
  const Cell to = move.to();
  if (from.column >= columns() || to.column >= columns()) return Refusal::no_such_cell;
  if ((balls(mover_) & bit(from)) == 0) return Refusal::no_own_ball;
  if (from.row != to.row && from.column != to.column) return Refusal::diagonal;
  if (((balls_[0] | balls_[1]) & bit(to)) != 0) return Refusal::cell_taken;
  return path_refusal(from, to);
}

Refusal SharamPosition::path_refusal(Cell from, Cell to) const {
  const int distance = std::abs(to.column - from.column);
  if (distance <= 1) return Refusal::none;
  // Between the two ends, balls and gaps must alternate, beginning and ending with a ball.
  constexpr Cells kEveryOtherCell = 0b0101'0101'0101;
  const Cells between = (Cells{1} << (distance - 1)) - 1;
  const Cells found = (balls_[0] | balls_[1]) >> (from.row * kRowShift + std::min(from.column, to.column) + 1);
  if (distance % 2 != 0 || (found & between) != (kEveryOtherCell & between)) return Refusal::nothing_to_jump;
  return distance > 2 && rules_.jumps() == Jumps::single ? Refusal::one_jump_only : Refusal::none;
}

MoveList SharamPosition::legal_moves() const {
  MoveList moves;
  if (over_) return moves;
  const Cells taken = balls_[0] | balls_[1];
  const auto is_free = [&](Cell cell) { return cell.column >= 0 && cell.column < columns() && !(taken & bit(cell)); };
  for (Cells left = balls(mover_); left != 0; left &= left - 1) {
    const int at = std::countr_zero(left);
    const Cell from{at % kRowShift, at / kRowShift};
    for (const Cell to : {Cell{from.column, 1 - from.row}, {from.column - 1, from.row}, {from.column + 1, from.row}}) {
      if (is_free(to)) moves.push_back(Move::ball(from, to));
    }
    for (const int way : {-1, 1}) {
      Cell to{from.column + 2 * way, from.row};
      while (is_free(to) && !is_free({to.column - way, to.row})) {
        moves.push_back(Move::ball(from, to));
        if (rules_.jumps() == Jumps::single) break;
        to.column += 2 * way;
      }
    }
  }
  if (moves.empty()) moves.push_back(Move::pass());
  moves.sort();
  return moves;
}

void SharamPosition::end_if_won() {
  // One move cannot complete both goals: it would need the other side's balls to have left its half already,
  // and then that side has won before. So the order matters only for set-ups, which are refused anyway.
  for (const Side side : {opponent(mover_), mover_}) {
    if (!has_met(side, rules_.goal())) continue;
    result_ = win_for(side);
    over_ = true;
    mover_ = Side::south;
    return;
  }
}

bool Sharam::can_occur(const Board& board) { return board.meets_end() == board.over(); }

std::uint64_t SharamPosition::hash() const {
  return hash_words(static_cast<std::uint64_t>(balls_[0]) << 32 | balls_[1], index_of(mover_));
}

std::string SharamPosition::text() const {
  std::string text;
  for (int row = 0; row < 2; ++row) {
    for (int column = 0; column < columns(); ++column) {
      const auto ball = ball_at({column, row});
      const char letter = ball == Side::south ? 'S' : 'N';
      text += ball ? letter : '.';
    }
    text += row == 0 ? '/' : ' ';
  }
  const char mover = mover_ == Side::south ? 's' : 'n';
  return text + (over_ ? '-' : mover);
}

}  // namespace pitlog
