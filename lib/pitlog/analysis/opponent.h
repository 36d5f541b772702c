// Preparing for an opponent: what they usually play, where that is weakest, and what to answer.
#pragma once

#include <vector>

#include "pitlog/analysis/judge.h"
#include "pitlog/render/page.h"
#include "pitlog/stats/openings.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

struct OpponentOptions {
  int depth = 8;
  std::size_t top = 10;  ///< of their moves, on each side
};

struct Reply {
  Position position;
  Move move;
  std::uint64_t games;  ///< of the opponent, in which it was played there
};

struct UsualMove {
  std::vector<Move> after;  ///< from the start
  Position position;
  OpeningRow row;
  std::uint64_t games;  ///< in which they had the position
  Grade grade = {};
  BestPlay answer = {};             ///< from the position after that move
  std::optional<Reply> reply = {};  ///< the first move of that which is not theirs
};

struct Repertoire {
  std::string player;
  RuleSet rules;
  Side side;
  std::uint64_t games;
  std::vector<UsualMove> moves = {};  ///< the most played first

  /// The one that loses the most over all its games. Null if none loses anything.
  [[nodiscard]] const UsualMove* weakest() const;
};

/// One for each rule set and side that the filter's subject has played from the usual start. A move is usual if it is
/// in two of those games, and in one of twenty. Throws Error if the filter has no subject.
std::vector<Repertoire> prepare_for(const Connection& sql, const Filter& filter, const OpponentOptions& options,
                                    Judge& judge);

void show_repertoires(Page& page, const std::vector<Repertoire>& repertoires);
void write_repertoires(JsonWriter& json, const std::vector<Repertoire>& repertoires);

}  // namespace pitlog
