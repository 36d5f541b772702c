// Combines a stored game with another version of it, part by part, so that no one's correction is lost in silence.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "pitlog/store/aliases.h"
#include "pitlog/store/history.h"

namespace pitlog {

/// A game with its past.
struct Version {
  Record game;
  History history;
};

struct Difference {
  std::string part;
  std::string stored;
  std::string other;
};

struct Revision {
  Version version;                    ///< what to store
  std::vector<Difference> taken;      ///< the parts in which that differs from what is stored
  std::vector<Difference> conflicts;  ///< the parts that both sides have changed
};

/// The parts of a game as its log last had them, which is without the corrections made since.
Parts as_last_read(const Version& stored, const Aliases& aliases);

/// How far a record has a say over its stored game.
struct Say {
  const std::set<std::string>& silent_parts;
  /// It carries the game's id, so it is the game as it once stood, and its edits are corrections by hand.
  bool is_export;
};

/// Takes what the log has changed since it was last read, in a conflict too.
Revision follow_log(const Version& stored, Record reading, const Say& say, const Aliases& aliases);

/// Takes what another database has corrected. In a conflict, what is stored stays.
Revision merge_versions(const Version& stored, const Version& other, const Aliases& aliases);

}  // namespace pitlog
