// The tables that Kalah's solver searches with, each as large as the positions so far have called for.
#pragma once

#include <optional>

#include "pitlog/games/kalah/solve/search_context.h"
#include "pitlog/solve/solver.h"

namespace pitlog {

inline int seeds_in_play(const KalahPosition& position) {
  return position.seeds_in_row(Side::south) + position.seeds_in_row(Side::north);
}

class SolverTables {
 public:
  SolverTables(const RuleSet& rules, const SolverLimits& limits);

  /// Loads or builds what a search of `position` needs.
  void prepare(const KalahPosition& position);
  /// Gives `context` the tables for its width. `position` is prepared for, or comes after one that is.
  void equip(SearchContext& context, const KalahPosition& position);

  /// Null if there is none for `position`.
  [[nodiscard]] const KalahNet* net_for(const KalahPosition& position) const;
  /// Whether `position` is so near the start that other games will reach it too.
  [[nodiscard]] bool is_early(const KalahPosition& position) const;
  ProofBook& book();

 private:
  void prepare_transpositions(int seeds);
  void prepare_tablebase(int seeds);

  RuleSet rules_;
  SolverLimits limits_;
  const KalahNet* net_;
  std::optional<Tablebase> tablebase_;
  int tablebase_seeds_sought_ = 0;
  std::optional<ProofBook> book_;
  std::optional<TranspositionTable> proved_;
  std::optional<TranspositionTable> estimated_;
  std::size_t proved_bytes_ = 0;
};

}  // namespace pitlog
