// How far each ply of a game fell short of perfect play.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/rules/position.h"

namespace pitlog {

/// What is proved of a position: its value for its mover, and a move that keeps it, if one was needed.
struct Solved {
  int value = 0;
  Move best;
};

using FindSolved = std::function<std::optional<Solved>(const Position&)>;
using KeepSolved = std::function<void(const Position&, const Solved&)>;

/// The value of `position` for `side`, if it is over or known.
std::optional<int> known_value(const Position& position, Side side, const FindSolved& find);

/// The start, and the position after each ply.
std::vector<Position> positions_of(const Record& game);

/// Values are for the side that played the ply: seeds of final difference, or else half points.
struct Grade {
  int value = 0;  ///< after the ply
  int loss = 0;   ///< what the ply gave away
  Move better;
  /// 0 if the values before and after the ply are proved. Otherwise this is an estimate, and took so many times the
  /// usual time.
  int effort = 0;
  /// Only for the ply that lost the game: best play after it, and after `better`. Either may stop short of the end.
  std::vector<Move> line = {};
  std::vector<Move> better_line = {};

  [[nodiscard]] bool is_proved() const { return effort == 0; }
  [[nodiscard]] int value_before() const { return value + loss; }
  /// It turned a win into a draw or a loss, or a draw into a loss.
  [[nodiscard]] bool is_decisive() const { return loss > 0 && value_before() >= 0 && value <= 0; }

  friend bool operator==(const Grade&, const Grade&) = default;
};

/// For each ply from 0, which is the start and has none.
using PlyGrades = std::vector<std::optional<Grade>>;

struct Grades {
  /// Empty for a game that was never graded.
  PlyGrades plies;

  Grades() = default;
  /// Proved where `find` allows, and elsewhere the estimates among `earlier`. Nothing is solved.
  Grades(const Record& game, const FindSolved& find, const PlyGrades& earlier);

  /// Null if the ply has none.
  [[nodiscard]] const Grade* grade(std::size_t ply) const {
    return ply < plies.size() && plies[ply] ? &*plies[ply] : nullptr;
  }
  /// Whether the game was graded, and every ply has a grade.
  [[nodiscard]] bool is_complete() const;
  /// The greatest of its plies': 0 if none is estimated.
  [[nodiscard]] int effort() const;
};

/// The loser's last ply that turned a game that was not lost into one that was. Nothing if nobody lost, if the loser
/// was lost from the start or was not lost at the end, or if a later ply has no grade.
std::optional<std::size_t> losing_ply(const Record& game, const Grades& grades);

/// Adds "?" for a mistake, "??" for a decisive one and "?!" for an estimated one, and comments with the figures.
void annotate(Record& game, const Grades& grades);
/// Whether `annotate` writes figures under this key.
bool is_command_of_grades(std::string_view key);
/// Whether it has what `annotate` writes, and the game without that.
bool has_grades(const Record& game);
Record without_grades(Record game);

}  // namespace pitlog
