// Looks after a database as a whole: checking, describing, copying and thinning it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "pitlog/store/change.h"
#include "pitlog/store/filter.h"

namespace pitlog {

struct Checkup {
  std::uint64_t games = 0;
  std::uint64_t faults = 0;
  std::vector<std::string> first_faults;
  bool only_derived = true;  ///< rebuilding would mend them all
};

/// Verifies the file and its schema, replays every game, and builds the index anew to compare it.
Checkup check_database(const std::string& path);

/// Restores the views, the triggers and the position index.
void rebuild_derived(Database& database);

struct DatabaseInfo {
  std::vector<std::pair<std::string, std::int64_t>> figures;
  std::vector<std::pair<std::string, std::int64_t>> rule_sets;  ///< each with its games
  std::vector<std::pair<std::string, std::int64_t>> sources;    ///< likewise; the empty path stands for all with none
};
DatabaseInfo describe_database(const std::string& path);

/// Copies one state of the database while others use it. The copy appears whole or not at all.
void back_up(const Connection& sql, const std::string& target);

/// The names and the recordings that only they had go too.
void delete_games(Change& change, std::span<const std::int64_t> games);

/// By their rows alone, so that a faulty game can be chosen.
std::vector<std::int64_t> games_that_pass(const Connection& sql, const Filter& filter);

}  // namespace pitlog
