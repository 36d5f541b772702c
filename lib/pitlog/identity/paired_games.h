// A pairing is a record with a round and two players, and no moves or result. It is the same game as any other record
// of that event, round, South and North, whichever comes first.
#pragma once

#include "pitlog/identity/matching.h"

namespace pitlog {

/// Matches such records among those that `match_log` has left.
void match_pairings(const Connection& sql, const Aliases& aliases, IncomingLog& log, const Bearings& bearings,
                    Matches& matches);

/// The stored pairing that `game` would complete, or kNoGame. Its players have their stored names.
std::int64_t pairing_for(const Connection& sql, const Record& game);

}  // namespace pitlog
