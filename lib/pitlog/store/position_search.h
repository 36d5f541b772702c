// Finds the games that reached given positions, by any order of moves and at any ply.
//
// An answer is what the parts of the index hold (index/layout.h has an example), and the other games, replayed from
// their rows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pitlog/store/games_by_rules.h"
#include "pitlog/store/index/part_reader.h"

namespace pitlog {

/// Uses the index where it can, and replays the other games. Both ways give the same answer.
/// One search serves any number of rule sets, at a cost that grows with their games and not with their product.
class PositionSearch {
 public:
  PositionSearch(const Connection& sql, const Filter& filter);

  /// Those that have games which pass the filter, in the order in which they were first stored.
  std::vector<RuleSet> rule_sets();
  /// A filter for one rule set's games among these.
  Filter narrowed_to(const RuleSet& rules);

  /// One answer for each target. They have one rule set. Ask for many at once: games that must be replayed are then
  /// replayed once.
  std::vector<Visits> find(const std::vector<Position>& targets, bool want_ids = false);
  /// The part of what `find` gives in which the move was not a player's choice, but imposed by a match's opening.
  std::vector<Visits> find_imposed(const std::vector<Position>& targets);
  /// The greatest ids of the games that reached `target`, falling. It reads only the last parts of the
  /// index if those have `count` of them.
  std::vector<std::int64_t> find_latest(const Position& target, std::size_t count);

 private:
  bool has_games(const RuleSet& rules);
  void locate(const RuleSet& rules);
  void judge(std::span<index::PartReader> parts, std::span<const index::Leads> leads);
  void search_index(std::span<index::PartReader> parts, std::span<const Position> targets, bool want_ids,
                    std::span<Visits> answers);
  void search_rows(const std::vector<Position>& targets, bool want_ids, std::vector<Visits>& answers);

  const Connection& sql_;
  Filter filter_;
  index::PageReader pages_;
  index::Coverage coverage_;
  GamesByRules rows_;
  std::optional<GamesByRules> with_openings_;  // holds all that have imposed plies; made when first needed

  // The parts of one rule set, in the order of their ids.
  std::optional<RuleSet> located_;
  std::vector<index::Part> parts_;
  std::vector<index::PartReader> readers_;
};

}  // namespace pitlog
