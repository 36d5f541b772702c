// What an import did, or would do, in the detail that its user is told.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/identity/incoming.h"
#include "pitlog/identity/revision.h"
#include "pitlog/store/id_ranges.h"
#include "pitlog/store/names.h"

namespace pitlog {

/// read = imported + changed + duplicates + deleted + rejected, unless faults stopped the import.
struct ImportCounts {
  std::uint64_t read = 0;
  std::uint64_t imported = 0;
  std::uint64_t changed = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t deleted = 0;  ///< earlier, and not brought back
  std::uint64_t rejected = 0;
  std::uint64_t removed = 0;  ///< by --replace

  ImportCounts& operator+=(const ImportCounts& more);
  [[nodiscard]] ChangeCounts as_change() const { return {imported, changed, removed}; }
};

struct ChangedGame {
  Place place;
  std::int64_t id;
  std::vector<Difference> differences;
  std::vector<Difference> overruled;  ///< corrections that gave way to the log
};

/// Why a log needs its user's word.
enum class Doubt {
  none,
  edited,   ///< some records look like edits of stored games
  unclear,  ///< it may be a version of a known log, or another
};

struct LogAccount {
  /// No more changed games than this are listed, but for those whose corrections were overruled.
  static constexpr std::size_t kGamesListed = 20;

  std::string name;
  ImportCounts counts;
  Doubt doubt = Doubt::none;
  std::string known_as;  ///< the source that it is a copy, a version or a part of, unless that is the same file
  std::uint64_t games_known = 0;  ///< how many that source had
  std::uint64_t games_shared = 0;
  std::vector<ChangedGame> changed;
  /// The stored games that its file no longer has, and no other log has. They stay, unless they are counted as removed.
  std::vector<std::int64_t> lost;
};

struct ImportAccount {
  enum class Outcome {
    stored,
    rehearsed,  ///< a dry run that would have been stored
    at_fault,   ///< faults kept it from storing anything
    stopped,    ///< a fault ended a stream, and what came before it is stored
    refused,    ///< `logs` are those with a question. Only a stream has stored anything, which `counts` has
  };

  Outcome outcome = Outcome::stored;
  ImportCounts counts;
  std::vector<LogAccount> logs;
  std::vector<Namesake> namesakes;
};

}  // namespace pitlog
