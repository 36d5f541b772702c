// Finds and removes the games that are stored twice, as after `import --add`: those that an import of their logs, in
// the same order, would have known.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/store/change.h"
#include "pitlog/store/filter.h"

namespace pitlog {

struct Copy {
  std::int64_t id;
  std::int64_t original;
};

/// The games of one source that are copies of those of an earlier one.
struct CopiedGames {
  std::string source;  ///< its path, or empty
  std::string original_source;
  std::vector<Copy> copies;
};

/// Those that pass `filter`. A copy with corrections or tags that its original lacks is not among them.
std::vector<CopiedGames> find_copies(const Connection& sql, const Filter& filter);

/// Their grades and their ids go to the originals, and their logs count as imported still. Returns how many they were.
std::uint64_t remove_copies(Change& change, const std::vector<CopiedGames>& found);

}  // namespace pitlog
