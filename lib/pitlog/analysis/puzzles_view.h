// Puzzles as a table, as JSON, and as a sheet to print.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/render/page.h"
#include "pitlog/rules/position.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

constexpr int kHardestPuzzle = 5;

/// A position with several moves, of which just one wins.
struct Puzzle {
  std::int64_t game;
  Record record;
  std::size_t ply;  ///< the ply that is to be found
  Position position;
  Move solution;
  Move played;
  int value;       ///< for the side to move
  int difficulty;  ///< from 1 to kHardestPuzzle
};

void show_puzzles(Page& page, const std::vector<Puzzle>& puzzles);
void write_puzzles(JsonWriter& json, const std::vector<Puzzle>& puzzles);

/// An HTML page with no script: the boards, the easiest first, and the answers on a page of their own.
std::string puzzle_sheet(std::vector<Puzzle> puzzles);

}  // namespace pitlog
