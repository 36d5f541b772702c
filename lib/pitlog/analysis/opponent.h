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
  std::size_t top = 10;  ///< of the lines, and of the moves that are graded, on each side
};

struct Reply {
  Position position;
  Move move;
  std::uint64_t games;  ///< of the opponent, in which it was played there
};

/// A move that the opponent usually makes, and that gives something away.
struct WeakSpot {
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
  std::vector<OpeningLine> lines = {};  ///< each as far as it stays usual, the most played first
  std::size_t graded_moves = 0;
  std::vector<WeakSpot> weak_spots = {};  ///< those that cost the most over all their games first
};

/// One for each rule set and side that the filter's subject has played from the usual start. A move is usual if it is
/// in two of those games, and in one of twenty. Throws Error if the filter has no subject.
std::vector<Repertoire> prepare_for(const Connection& sql, const Filter& filter, const OpponentOptions& options,
                                    Judge& judge);

void show_repertoires(Page& page, const std::vector<Repertoire>& repertoires);
void write_repertoires(JsonWriter& json, const std::vector<Repertoire>& repertoires);

}  // namespace pitlog
