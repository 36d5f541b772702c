// The stored games that a file has had, and no longer has.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pitlog/identity/account.h"
#include "pitlog/store/change.h"

namespace pitlog {

/// They are settled once all of a command's logs are in, since `log` may have lost its games to `log.1`.
class LostGames {
 public:
  /// With `replaces`, they are those of all that a path has held, and are removed. Otherwise they are those that it had
  /// when it was last imported, and stay.
  LostGames(Change& change, bool replaces) : change_(change), replaces_(replaces) {}

  /// After the log that has the games `kept` has been stored. `account` must last until `settle`.
  void add(const Source& previous, const IdSet& kept, LogAccount& account);
  /// Fills in the accounts. A game that another log has too is not lost: it passes to that log.
  void settle();

 private:
  struct File {
    std::string path;
    LogAccount* account;
  };

  void pass_to_other_logs();

  Change& change_;
  bool replaces_;
  std::vector<File> files_;
  std::map<std::int64_t, std::size_t> file_of_game_;
};

}  // namespace pitlog
