// Finds positions by replaying whole rows, looking out for all the targets at once.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "pitlog/store/scan.h"
#include "pitlog/store/tally.h"

namespace pitlog {

class RowSearch {
 public:
  /// The targets have one rule set. `answers` has an item for each, and is added to.
  RowSearch(const Connection& sql, const std::vector<Position>& targets, bool want_ids, std::vector<Visits>& answers);

  /// The scan has kMoves and kScore, and gives only games of the targets' rule set.
  void run(GameScan& game);
  /// Counts only the visits at which a match imposed the move.
  void run_through_imposed_plies(GameScan& game);

 private:
  [[nodiscard]] std::size_t slot_of(std::uint64_t hash) const { return (hash >> 32) & (may_be_target_.size() - 1); }
  /// Looks at the game's first `positions`, or at all if it has fewer.
  template <Playable P>
  void follow(P position, const GameScan& game, std::size_t positions);
  template <Playable P>
  void visit(const P& position, Move move, const GameScan& game);

  const Connection& sql_;
  const std::vector<Position>& targets_;
  bool want_ids_;
  std::vector<Visits>& answers_;
  // A game counts at its first visit only. So games are numbered, and each target remembers its last visitor.
  std::uint64_t visitor_ = 0;
  std::vector<std::uint64_t> last_visitor_;
  std::vector<std::uint8_t> may_be_target_;  // by `slot_of`; it spares nearly all positions the lookup below
  std::unordered_multimap<std::uint64_t, std::size_t> targets_by_hash_;
  int most_stored_ = 0;  // seeds, in any target
};

}  // namespace pitlog
