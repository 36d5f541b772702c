#include "pitlog/rules/position.h"

#include "pitlog/rules/board_view.h"
#include "pitlog/rules/boards.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

template <Playable P>
std::uint64_t count_sequences(const P& position, int depth) {
  const MoveList moves = position.legal_moves();
  if (depth == 1) return moves.size();
  std::uint64_t nodes = 0;
  for (const Move move : moves) {
    P next = position;
    next.play(move);
    nodes += count_sequences(next, depth - 1);
  }
  return nodes;
}

}  // namespace

Position::Position(const RuleSet& rules)
    : board_(with_game(rules.game(), [&]<class G>(G) { return Boards(typename G::Board(rules)); })) {}

Position Position::parse(const RuleSet& rules, std::string_view text) {
  return with_game(rules.game(), [&]<class G>(G) { return widen(G::Board::parse(rules, text)); });
}

Position Position::set_up(const RuleSet& rules, std::string_view text) {
  Position position = parse(rules, text);
  if (std::visit([](const auto& board) { return board.over() || board.meets_end(); }, position.board_)) {
    throw RulesError(say("the game is already over in this position; a start needs a move to make"));
  }
  return position;
}

const RuleSet& Position::rules() const {
  return std::visit([](const auto& board) -> const RuleSet& { return board.rules(); }, board_);
}

Side Position::mover() const {
  return std::visit([](const auto& board) { return board.mover(); }, board_);
}

bool Position::over() const {
  return std::visit([](const auto& board) { return board.over(); }, board_);
}

Result Position::result() const {
  return std::visit([](const auto& board) { return board.result(); }, board_);
}

std::optional<Score> Position::score() const {
  return std::visit([](const auto& board) { return score_of(board); }, board_);
}

MoveList Position::legal_moves() const {
  return std::visit([](const auto& board) { return board.legal_moves(); }, board_);
}

Refusal Position::refusal(Move move) const {
  return std::visit([move](const auto& board) { return board.refusal(move); }, board_);
}

Effect Position::play(Move move) {
  if (!is_legal(move)) throw RulesError(explain_refusal(*this, move));
  return std::visit([move](auto& board) { return board.play(move); }, board_);
}

std::uint64_t Position::hash() const {
  return std::visit([](const auto& board) { return board.hash(); }, board_);
}

std::string Position::text() const {
  return std::visit([](const auto& board) { return board.text(); }, board_);
}

int total_seeds(const Position& position) {
  return with_board(position, []<class B>(const B& board) {
    if constexpr (GameOf<B>::kFacts.scored) {
      return board.total_seeds();
    } else {
      return 0;
    }
  });
}

Score score_with_rows(const Position& position) {
  const BoardView board(position);
  Score score = board.stores.value();
  for (int column = 0; column < board.columns(); ++column) {
    score.south += board.at(Side::south, column).seeds;
    score.north += board.at(Side::north, column).seeds;
  }
  return score;
}

Result decided_result(const Position& position) {
  return with_board(position, []<class B>(const B& board) { return GameOf<B>::decided(board); });
}

std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  return with_fastest(position, [depth](const auto& fast) { return count_sequences(fast, depth); });
}

}  // namespace pitlog
