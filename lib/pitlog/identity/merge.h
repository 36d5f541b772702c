// Joins one database into another: each game once, with the corrections and the grades of both.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/identity/account.h"
#include "pitlog/identity/intent.h"

namespace pitlog {

/// Both databases have changed this part of a game. The stored value stays.
struct Conflict {
  std::int64_t game;
  Difference difference;
  std::string other_database;
};

struct Renaming {
  std::string from;
  std::string to;
};

struct MergeAccount {
  ImportCounts counts;       ///< of the other's games. None is rejected or removed
  std::uint64_t graded = 0;  ///< games that got their grades
  std::vector<Renaming> renamings;
  std::vector<Renaming> refused_joinings;  ///< of two players who have met here, and not there
  std::vector<Conflict> conflicts;
  std::vector<std::int64_t> deleted_there;  ///< our games, which stay
  std::vector<LogAccount> questions;        ///< if there are any, the change must not be committed
};

/// Each of the other's logs comes in as it would by an import, with its ids.
void merge_into(Change& change, const Connection& other, const Intent& intent, MergeAccount& account);

}  // namespace pitlog
