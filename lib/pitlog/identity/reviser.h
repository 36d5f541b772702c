// Compares the records that may be edits with their stored games, and makes the edits that it may.
#pragma once

#include <vector>

#include "pitlog/identity/intake.h"

namespace pitlog {

/// A game that was cut off is always completed. Other edits are made if the user leans that way, and otherwise become
/// the account's question. If the user leans the other way, it returns the positions of those records instead.
std::vector<std::size_t> revise_games(Change& change, const Aliases& aliases, IncomingLog& log, const ImportPlan& plan,
                                      Leaning leaning, LogAccount& account);

}  // namespace pitlog
