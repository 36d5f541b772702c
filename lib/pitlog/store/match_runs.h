// What is kept of a match besides its games: who played, by which command and program, and under what clock and test.
#pragma once

#include <string>
#include <vector>

#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

// In both, text that does not apply is empty. schemas/format-3.sql describes the members.
struct MatchPlayer {
  std::string name;
  std::string command;
  std::string fingerprint;
  std::string time_control;
};

struct MatchRun {
  std::int64_t source = 0;
  std::string seed;
  std::string move_time;
  std::string sprt;
  std::string sprt_model;
  std::string tournament;
  std::vector<MatchPlayer> players = {};
};

/// The filter that only its games pass.
Filter games_of_run(const MatchRun& run);

/// Oldest first.
std::vector<MatchRun> all_match_runs(const Connection& sql);
/// Within a transaction. If it is stored already, its players gain the fingerprints that are new.
void save_match_run(const Connection& sql, const MatchRun& run);
/// Within a transaction: an interrupted run of the same tournament can no longer be resumed, since this one goes on
/// with it.
void close_earlier_runs(const Connection& sql, const MatchRun& run);
/// Within a transaction: removes those that name a player whom the database no longer has under that name.
void forget_match_runs(const Connection& sql);

}  // namespace pitlog
