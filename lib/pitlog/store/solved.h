// Proved values, kept by position: so games share them, and no change to a game can make one wrong.
#pragma once

#include <optional>
#include <vector>

#include "pitlog/records/rule_set_names.h"
#include "pitlog/solve/grades.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

class SolvedPositions {
 public:
  explicit SolvedPositions(const Connection& sql);

  [[nodiscard]] bool empty() const { return empty_; }
  std::optional<Solved> find(const Position& position);
  /// For as long as this lives.
  [[nodiscard]] FindSolved finder() {
    return [this](const Position& position) { return find(position); };
  }
  /// Within a transaction.
  void keep(const Position& position, const Solved& solved);

  [[nodiscard]] bool is_graded(std::int64_t game);
  /// Within a transaction.
  void mark_graded(std::int64_t game) const;
  /// Empty unless `analyze games` has been through the game.
  Grades grades_of(std::int64_t id, const Record& game) { return is_graded(id) ? Grades(game, finder()) : Grades(); }

 private:
  const Connection& sql_;
  bool empty_;
  Statement find_;
  Statement graded_;
  RuleSetNames names_;
};

/// `filter`, narrowed to the games that are graded.
Filter only_graded(const Connection& sql, Filter filter);

}  // namespace pitlog
