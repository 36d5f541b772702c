// The limit on the size of an opening tree.
#pragma once

#include "pitlog/stats/openings.h"

namespace pitlog {

/// Throws Error.
void refuse_more_rows_than_can_be_shown(std::size_t rows);

/// Throws the same if some of the games are enough to show that the tree will be too large. That takes at most a pass
/// over them, where the tree takes a search for each of its positions.
void refuse_huge_tree(const Connection& sql, PositionSearch& search, const Position& root,
                      const OpeningOptions& options);

}  // namespace pitlog
