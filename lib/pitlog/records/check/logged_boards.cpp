#include "pitlog/records/check/logged_boards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>

#include "pitlog/rules/dispatch.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

std::optional<Position> read(std::string_view logged, const RuleSet& rules) {
  try {
    return Position::parse(rules, logged);
  } catch (const RulesError&) {
    return std::nullopt;
  }
}

bool agrees(const Position& logged, const Position& before, Move move, const Position& after, bool loose) {
  if (!loose) return logged == after;
  return with_board(logged, [&]<class B>(const B& board) {
    return GameOf<B>::agrees_loosely(board, board_of<B>(before), move, board_of<B>(after));
  });
}

std::string turn_of(const Position& position) {
  return position.over() ? say("the game is over") : say("{0} is to move", side_name(position.mover()));
}

}  // namespace

bool board_agrees(std::string_view logged, const Position& before, Move move, const Position& after, bool loose) {
  if (logged.empty()) return true;
  const auto position = read(logged, after.rules());
  return position && agrees(*position, before, move, after, loose);
}

std::vector<Move> moves_to_board(std::string_view logged, const Position& before, bool loose) {
  std::vector<Move> moves;
  const auto position = read(logged, before.rules());
  if (!position) return moves;
  for (const Move move : before.legal_moves()) {
    Position after = before;
    after.play(move);
    if (agrees(*position, before, move, after, loose)) moves.push_back(move);
  }
  return moves;
}

std::string describe_differences(std::string_view logged, const Position& after, bool loose) {
  Position position;
  try {
    position = Position::parse(after.rules(), logged);
  } catch (const RulesError& error) {
    return say("{0} cannot be read: {1}", quote(logged), error.what());
  }
  std::vector<std::string> differences = with_board(
      position, [&]<class B>(const B& board) { return GameOf<B>::list_differences(board, board_of<B>(after)); });
  if (!loose && turn_of(position) != turn_of(after)) {
    differences.push_back(say("it says that {0}, but {1}", turn_of(position), turn_of(after)));
  }
  if (differences.empty()) differences.emplace_back(say("' pie' follows a position exactly while the swap is ahead"));
  return fmt::format("{}", fmt::join(differences, "; "));
}

std::vector<std::string> name_bugs(std::string_view logged, const Position& before, Move move, bool loose) {
  const auto position = read(logged, before.rules());
  if (!position) return {};
  return with_board(*position, [&]<class B>(const B& board) {
    return GameOf<B>::name_bugs(board, board_of<B>(before), move, loose);
  });
}

}  // namespace pitlog
