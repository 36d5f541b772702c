// What a stored game was before it was corrected. Updating and merging tell by this who changed what.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pitlog/records/parts.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

struct OldValue {
  std::string value;
  bool by_hand = true;  ///< or else by the game's log
};

/// The earlier values of each part that has had any, oldest first.
using History = std::map<std::string, std::vector<OldValue>>;

class Histories {
 public:
  explicit Histories(const Connection& sql);

  History of(std::int64_t game);
  void save(std::int64_t game, const History& history);
  /// Adds to a game's history that someone has corrected it from `before` to `after`.
  void note_correction(std::int64_t game, const Parts& before, const Parts& after);

 private:
  Statement select_;
  Statement erase_;
  Statement insert_;
};

}  // namespace pitlog
