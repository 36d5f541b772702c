// Finds the records that look like edits: their log is a version of a known one, and they are close to a game that has
// gone missing from it.
#pragma once

#include <set>
#include <string>

#include "pitlog/identity/matching.h"

namespace pitlog {

/// Which of a record and a stored game is the start of the other, because its log was still being written.
enum class Cut { neither, stored, incoming };
/// `game` is at the same position of `other` as the record is in `log`, and one of the two logs ends there.
Cut find_cut(const Connection& sql, IncomingLog& log, std::size_t position, const Source& other, std::int64_t game);

/// Adds pairs to `matches`, and the versions that only they reveal. Returns the tags that merely number the log's rows,
/// and so make no edit.
std::set<std::string> find_edits(const Connection& sql, const Aliases& aliases, IncomingLog& log,
                                 const Bearings& bearings, Leaning leaning, Matches& matches);

}  // namespace pitlog
