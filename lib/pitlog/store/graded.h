// The grades of stored games. They go with a game's moves: a trigger drops them when those change.
#pragma once

#include "pitlog/solve/grades.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/game_events.h"
#include "pitlog/store/solved.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/store/subject.h"

namespace pitlog {

class GradedGames {
 public:
  explicit GradedGames(const Connection& sql);

  [[nodiscard]] SolvedPositions& solved() { return solved_; }

  /// Empty unless `analyze games` has been through the game. What has been proved since takes the place of estimates.
  Grades grades_of(std::int64_t id, const Record& game);
  /// Whether the view `grades` has exactly these.
  bool has_stored(std::int64_t id, const Record& game, const Grades& grades);
  /// The first ply whose stored grade is called proved, and is not what the stored values give.
  std::optional<std::size_t> first_disputed_ply(std::int64_t id, const Record& game);
  /// Within a transaction. Nothing is kept if the game is gone, or no longer has these moves.
  void keep(std::int64_t id, const Record& game, const Grades& grades) const;

 private:
  PlyGrades stored_grades(std::int64_t id, const Record& game);

  const Connection& sql_;
  SolvedPositions solved_;
  Statement graded_;
  Statement rows_;
};

/// Within a transaction: gives the game `id` of `sql` the grades that `their_id` has in `other`, unless its own are
/// as good or it has other moves. Returns whether it had none before, and now has.
bool take_grades(const Connection& sql, std::int64_t id, const Connection& other, std::int64_t their_id);

/// `filter`, narrowed to the games that are graded.
Filter only_graded(const Connection& sql, Filter filter);

Peak greatest_proved_loss(Sides sides, const Record& game, const Grades& grades);
/// Those in which a ply of the subject is proved to have given away `least` or more.
IdRanges games_with_loss(const Connection& sql, int least, const Subject& subject);

}  // namespace pitlog
