// Short lines of best play. A proved one is kept as the best move of each of its positions, so games share it.
#pragma once

#include <vector>

#include "pitlog/solve/grades.h"
#include "pitlog/solve/solver.h"

namespace pitlog {

constexpr std::size_t kPliesOfShortLine = 8;

/// As far as `find` knows it.
std::vector<Move> known_line(Position position, const FindSolved& find);

/// Makes `known_line` whole, as far as `time` allows. `position` is proved to be worth `value` to `side`.
void prove_line(Solver& solver, const Position& position, Side side, int value, const Countdown& time,
                const FindSolved& find, const KeepSolved& keep);

/// Nothing of it is proved.
std::vector<Move> estimated_line(Solver& solver, Position position, Solver::Seconds time);

}  // namespace pitlog
