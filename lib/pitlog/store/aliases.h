// Other spellings of players' names, which `db rename-player` leaves behind and later imports follow.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

/// As they were when it was made. Safe to use from any thread.
class Aliases {
 public:
  explicit Aliases(const Connection& sql);

  /// Each alias with the name that it stands for.
  [[nodiscard]] const std::map<std::string, std::string>& all() const { return names_; }
  [[nodiscard]] const std::string& stored_name(const std::string& name) const;
  /// Gives the players their stored names.
  void apply(Record& record) const;
  /// All the names of the player who has this one; or none, if that is the only one.
  [[nodiscard]] std::span<const std::string> spellings_of(const std::string& name) const;

 private:
  std::map<std::string, std::string> names_;
  std::map<std::string, std::vector<std::string>> spellings_;  // by stored name
};

}  // namespace pitlog
