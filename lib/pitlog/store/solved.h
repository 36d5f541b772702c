// Proved values, kept by position: so games share them, and no change to a game can make one wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/games/rule_set_map.h"
#include "pitlog/solve/grades.h"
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
  /// What is wrong with the rows, as far as that shows without a search.
  std::vector<std::string> verify();

 private:
  bool is_consistent(const Position& position, const Solved& solved);
  const std::string& name_of(const RuleSet& rules);

  const Connection& sql_;
  bool empty_;
  Statement find_;
  RuleSetMap<std::string> names_;
};

}  // namespace pitlog
