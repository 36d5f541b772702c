#include "pitlog/rules/position.h"

#include "pitlog/rules/game.h"
#include "pitlog/rules/phrases.h"

namespace pitlog {
namespace {

template <GamePosition P>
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
    : Position(rules.game() == Game::kalah ? Position(KalahPosition(rules)) : Position(SharamPosition(rules))) {}

Position Position::parse(const RuleSet& rules, std::string_view text) {
  if (rules.game() == Game::kalah) return Position(KalahPosition::parse(rules, text));
  return Position(SharamPosition::parse(rules, text));
}

Position Position::set_up(const RuleSet& rules, std::string_view text) {
  Position position = parse(rules, text);
  if (std::visit([](const auto& game) { return game.over() || game.meets_end(); }, position.game_)) {
    throw RulesError("the game is already over in this position; a start needs a move to make");
  }
  return position;
}

const RuleSet& Position::rules() const { return kalah() != nullptr ? kalah()->rules() : sharam()->rules(); }

Side Position::mover() const {
  return std::visit([](const auto& game) { return game.mover(); }, game_);
}

bool Position::over() const {
  return std::visit([](const auto& game) { return game.over(); }, game_);
}

Result Position::result() const {
  return std::visit([](const auto& game) { return game.result(); }, game_);
}

std::optional<Score> Position::score() const {
  return std::visit([](const auto& game) { return score_of(game); }, game_);
}

MoveList Position::legal_moves() const {
  return std::visit([](const auto& game) { return game.legal_moves(); }, game_);
}

Refusal Position::refusal(Move move) const {
  return std::visit([move](const auto& game) { return game.refusal(move); }, game_);
}

Effect Position::play(Move move) {
  if (!is_legal(move)) throw RulesError(explain_refusal(*this, move));
  return std::visit([move](auto& game) { return game.play(move); }, game_);
}

std::uint64_t Position::hash() const {
  return std::visit([](const auto& game) { return game.hash(); }, game_);
}

std::string Position::text() const {
  return std::visit([](const auto& game) { return game.text(); }, game_);
}

std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  return with_fastest(position, [depth](const auto& fast) { return count_sequences(fast, depth); });
}

}  // namespace pitlog
