// Takes stored games as one match, wherever and whenever they were played.
#pragma once

#include "pitlog/stats/match_score.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

/// The first entrant is the filter's player, or else South of the first game. A game's pair is the earliest that lacks
/// one and has the same rules, opening and seed, with the sides changed. Throws Error unless there are two players,
/// and if the games differ in their rules or clocks, unless it `pools` them.
MatchScore score_stored_match(const Connection& sql, const Filter& filter, const Sprt& test, bool pools);

}  // namespace pitlog
