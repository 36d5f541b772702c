// The score of a match, for people and as JSON.
#pragma once

#include <string>
#include <vector>

#include "pitlog/render/page.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// `places` has one for each entrant, or none if they are not ranked.
void show_match(Page& page, const MatchScore& score, const std::vector<std::size_t>& places);
/// The members of an object, but for the test's.
void write_match(JsonWriter& json, const MatchScore& score, const std::vector<std::size_t>& places);
/// The members that say how the test stands. The match has one.
void write_test(JsonWriter& json, const MatchScore& score);

/// How the test stands, as a sentence. The match has one.
std::string test_in_words(const MatchScore& score);
/// The first entrant's score, for a progress bar.
std::string match_in_a_line(const MatchScore& score);

}  // namespace pitlog
