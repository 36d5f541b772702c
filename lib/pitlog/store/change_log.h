// The changes that a database has been through: listing them, taking the latest back, and forgetting them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/store/change.h"

namespace pitlog {

struct LoggedChange {
  std::int64_t id;
  std::string time;  ///< in UTC, as in 2026-03-14T18:30:00Z
  std::string command;
  ChangeCounts counts;
};

/// The latest first.
std::vector<LoggedChange> latest_changes(const Connection& sql, std::int64_t most);

/// The games that it added, as far as they are still there. Taking it back removes them.
std::vector<std::int64_t> games_added_by(const Connection& sql, std::int64_t change);

/// Returns the change that it took back. Nothing if there is none, or if the latest is not `expected`.
std::optional<LoggedChange> undo_latest_change(Database& database, std::optional<std::int64_t> expected = {});

/// What a database keeps of its past in words.
struct Past {
  std::uint64_t changes = 0;
  std::uint64_t corrected_games = 0;
  std::uint64_t former_names = 0;
};
Past describe_past(const Connection& sql);

/// Removes that, and then writes the file anew, so that none of it stays in a free page. Only fingerprints remain, by
/// which old copies of games are still known. `also` runs first, in the same transaction.
Past forget_past(Database& database, const std::function<void()>& also);

}  // namespace pitlog
