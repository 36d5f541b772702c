// Counts as people read them.
#pragma once

#include <cstdint>
#include <string>

#include "pitlog/support/messages.h"

namespace pitlog {

/// "1,234,567".
std::string with_commas(std::uint64_t number);
/// "+3", "-1", "+0".
std::string with_sign(int number);
/// "1 game", "2,000 games", "3 plies".
std::string count_of(std::uint64_t number, Plural noun);

namespace nouns {
constexpr Plural kCaptures = plural("{0} capture", "{0} captures");
constexpr Plural kChanges = plural("{0} change", "{0} changes");
constexpr Plural kConflicts = plural("{0} conflict", "{0} conflicts");
constexpr Plural kCopies = plural("{0} copy", "{0} copies");
constexpr Plural kCorrectedGames = plural("{0} corrected game", "{0} corrected games");
constexpr Plural kEarlierChanges = plural("{0} earlier change", "{0} earlier changes");
constexpr Plural kErrors = plural("{0} error", "{0} errors");
constexpr Plural kExtraMoves = plural("{0} extra move", "{0} extra moves");
constexpr Plural kFaults = plural("{0} fault", "{0} faults");
constexpr Plural kFiles = plural("{0} file", "{0} files");
constexpr Plural kFormerNames = plural("{0} former name", "{0} former names");
constexpr Plural kGames = plural("{0} game", "{0} games");
constexpr Plural kJumps = plural("{0} jump", "{0} jumps");
constexpr Plural kMistakes = plural("{0} mistake", "{0} mistakes");
constexpr Plural kMoreDiagnostics = plural("{0} more diagnostic", "{0} more diagnostics");
constexpr Plural kOtherFiles = plural("{0} other file", "{0} other files");
constexpr Plural kOtherLogs = plural("{0} other log", "{0} other logs");
constexpr Plural kOtherNames = plural("{0} other name", "{0} other names");
constexpr Plural kPlies = plural("{0} ply", "{0} plies");
constexpr Plural kPositions = plural("{0} position", "{0} positions");
constexpr Plural kRecords = plural("{0} record", "{0} records");
constexpr Plural kRuleSets = plural("{0} rule set", "{0} rule sets");
constexpr Plural kSeeds = plural("{0} seed", "{0} seeds");
constexpr Plural kSwaps = plural("{0} swap", "{0} swaps");
constexpr Plural kUnfinishedGames = plural("{0} unfinished game", "{0} unfinished games");
constexpr Plural kWarnings = plural("{0} warning", "{0} warnings");
}  // namespace nouns

}  // namespace pitlog
