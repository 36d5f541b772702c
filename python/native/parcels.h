// Checked games, packed on any thread into bytes that Python takes with no work for each ply.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arrow_column.h"
#include "pitlog/records/fingerprint.h"
#include "pitlog/records/record.h"

namespace pitlog::python {

/// python/pitlog/_plies.py has the same layout as a dtype.
struct PlyFacts {
  std::int64_t game;
  std::int32_t ply;
  float points;
  float final_margin;
  std::int16_t move;
  std::int16_t captured;
  std::int8_t side;
  bool extra_move;
  bool imposed;
};
static_assert(sizeof(PlyFacts) == 32);

/// Of one rule set.
struct PlyRun {
  RuleSet rules;
  std::vector<PlyFacts> facts{};
  std::vector<std::int16_t> boards{};  ///< for each ply: South's row and store, then North's

  void add(const Record& game, std::int64_t number);
};

struct NumberedOutline {
  std::int64_t number;
  Outline outline;
  LastingId id;
};

/// Some games in a row, as games, plies, outlines or a table.
struct Parcel {
  std::vector<std::int64_t> numbers;
  std::string games;  ///< a line of JSON for each of those
  std::vector<PlyRun> runs;
  std::vector<NumberedOutline> outlines;
  std::optional<ArrowColumn> table;
  std::string diagnostics;  ///< a line of JSON each

  void add_game(const Record& game, std::int64_t number);
  void add_plies(const Record& game, std::int64_t number);
  /// Adds `offset` to the number of each game.
  void renumber(std::int64_t offset);
};

}  // namespace pitlog::python
