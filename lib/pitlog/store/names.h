// Finds stored players, events, sources and rule sets by name, and offers the nearest names for one that is not there.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/games/rule_set.h"
#include "pitlog/store/change.h"

namespace pitlog {

std::optional<std::int64_t> find_player(const Connection& sql, std::string_view name);

// These throw Error if there is no such name.
std::int64_t player_id(const Connection& sql, std::string_view name);
std::int64_t event_id(const Connection& sql, std::string_view name);
/// The sources at a path, in a folder, or with a path that matches a glob. Each may be given by its last parts alone.
std::vector<std::int64_t> source_ids(const Connection& sql, const std::string& path);
/// 0 in a database with no games at all.
std::int64_t rule_set_id(const Connection& sql, const RuleSet& rules);

std::map<std::int64_t, std::string> load_players(const Connection& sql);

/// The stored spelling of a name or an alias.
std::string player_name(const Connection& sql, std::string_view name);

/// Those in which two different players met. None if either name is unknown.
std::vector<std::int64_t> games_between(const Connection& sql, std::string_view one, std::string_view other);

/// Gives all of a player's games to `to`, who need not exist, and keeps `from` as an alias. Returns how many they were.
std::uint64_t rename_player(Change& change, std::string_view from, std::string_view to);

/// Equal for names that differ only in case, in `ё` for `е`, or in spaces.
std::string bare_name(std::string_view name);

/// Finds the stored player whom a name may mean, before that name is stored.
class Namesakes {
 public:
  explicit Namesakes(const Connection& sql);
  /// Nothing for a stored player's own name, or for one that is like no other.
  [[nodiscard]] std::optional<std::string> of(std::string_view name) const;

 private:
  const Connection& sql_;
  std::map<std::string, std::string> known_;  // by bare name
};

/// Two players who may be one.
struct Namesake {
  std::string name;
  std::string known;
};

/// Watches the players that are added from now on.
class NewPlayers {
 public:
  explicit NewPlayers(const Connection& sql);
  /// Those who have the bare name of an earlier one.
  [[nodiscard]] std::vector<Namesake> namesakes() const;

 private:
  const Connection& sql_;
  std::int64_t last_old_player_;
};

/// Removes the players, events and rule sets that no game has.
void drop_unused_names(const Connection& sql);

}  // namespace pitlog
