// Works out the values of a tablebase, a line at a time.
#pragma once

#include <span>

#include "pitlog/games/kalah/solve/tablebase.h"

namespace pitlog {

/// Fills the two blocks in which one side has `few` seeds and the other `many`. They lie in `level`, the last of
/// `table`, whose other levels are complete. Throws Interrupted.
void build_block_pair(const RuleSet& rules, const Tablebase& table, int few, int many, std::span<std::int8_t> level);

}  // namespace pitlog
