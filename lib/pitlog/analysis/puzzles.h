// Finds puzzles in graded games.
#pragma once

#include <vector>

#include "pitlog/analysis/judge.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/support/options.h"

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
  int value;               ///< for the side to move
  int difficulty;          ///< from 1 to kHardestPuzzle
  std::vector<Move> line;  ///< the solution, and proved best play after it
  std::string_view kind;   ///< of the mistake that was made in the game; empty if the solution was played
};

struct PuzzleOptions {
  std::size_t limit = 20;
  bool is_sample = false;
  std::uint64_t seed = 0;
  bool missed_only = false;
  std::string kind;
  int easiest = 1;
  int hardest = kHardestPuzzle;

  void add_options(Options& options);
};

/// From plies with proved grades: each position once, and no two from one stretch of a game.
std::vector<Puzzle> find_puzzles(const Connection& sql, const Filter& filter, const PuzzleOptions& options,
                                 Judge& judge);

/// Nothing if there is none, if there are several, or if time runs out.
std::optional<Move> only_winning_move(Judge& judge, const Position& position);

}  // namespace pitlog
