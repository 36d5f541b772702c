// A position of any game: the entry point of the rules library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "pitlog/games/boards.h"

namespace pitlog {

/// A small value: copied, compared and hashed without the heap. It carries its rules.
class Position {
 public:
  /// The usual start.
  explicit Position(const RuleSet& rules = {});
  explicit Position(const KalahPosition& position) : board_(position) {}
  explicit Position(const SharamPosition& position) : board_(position) {}

  /// Reads what `text()` writes, finished positions included. Throws RulesError.
  static Position parse(const RuleSet& rules, std::string_view text);
  /// Reads a position to start a game from. Throws RulesError also if the game would already be over.
  static Position set_up(const RuleSet& rules, std::string_view text);

  [[nodiscard]] const RuleSet& rules() const;
  /// South once the game is over.
  [[nodiscard]] Side mover() const;
  [[nodiscard]] bool over() const;
  [[nodiscard]] Result result() const;
  /// The stores. Po Sharam has no score.
  [[nodiscard]] std::optional<Score> score() const;

  [[nodiscard]] MoveList legal_moves() const;
  [[nodiscard]] Refusal refusal(Move move) const;
  [[nodiscard]] bool is_legal(Move move) const { return refusal(move) == Refusal::none; }
  /// Throws RulesError, with the reason and the legal moves, if `move` is not legal.
  Effect play(Move move);

  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] std::string text() const;

  /// The board itself, or null if this is another game.
  [[nodiscard]] const KalahPosition* kalah() const { return std::get_if<KalahPosition>(&board_); }
  [[nodiscard]] const SharamPosition* sharam() const { return std::get_if<SharamPosition>(&board_); }

  friend bool operator==(const Position&, const Position&) = default;

 private:
  friend struct BoardAccess;
  using Boards = AnyBoard;

  explicit Position(const Boards& board) : board_(board) {}

  Boards board_;
};

/// The number of legal move sequences of exactly `depth` plies.
std::uint64_t perft(const Position& position, int depth);

}  // namespace pitlog
