// A tournament that is run again plays only what is missing. docs/matches.md states the rule.
#pragma once

#include <functional>

#include "pitlog/play/plan.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/store/change.h"
#include "pitlog/store/match_runs.h"

namespace pitlog {

/// With the fingerprints that its players have now. `settings` are the plan's. It has no source yet.
MatchRun describe_run(const Plan& plan, const std::vector<Tag>& settings);

/// Calls `take` with each game that other runs of this tournament have between its players as they are now.
void for_each_kept_game(const Connection& sql, const Plan& plan, const MatchRun& run,
                        const std::function<void(const Seats&, const Record&)>& take);

/// Gives the games that a player's other versions had in earlier tournaments of this event and these rules to a name of
/// their own. Returns how many games it changed, and adds a sentence about each such name to `notices`.
std::uint64_t set_earlier_versions_aside(Change& change, const Plan& plan, const MatchRun& run,
                                         std::vector<std::string>& notices);

}  // namespace pitlog
