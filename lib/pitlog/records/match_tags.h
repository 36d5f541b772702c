// The tags in which a match says how a game came about.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <array>
#include "pitlog/records/record.h"

namespace pitlog::match_tags {

/// How many of the first plies were imposed on the players, and so are nobody's choice.
constexpr std::string_view kOpeningPlies = "OpeningPlies";
constexpr std::string_view kSeed = "Seed";
/// Both are in seconds: "10+0.1" for a game, and "0.5" for a move.
constexpr std::string_view kTimeControl = "TimeControl";
constexpr std::string_view kMoveTime = "MoveTime";
/// In place of kTimeControl, if the sides' clocks differ. By Side.
constexpr std::array<std::string_view, 2> kTimeControlOfSide{"SouthTimeControl", "NorthTimeControl"};
/// Why a bot forfeited, or lost on time.
constexpr std::string_view kReason = "Reason";

/// The last lines of that bot's standard error, if it has more than the one that kReason ends with.
constexpr std::string_view kErrorOutput = "ErrorOutput";

/// Whether a match sets this tag itself.
bool is_own(std::string_view name);

/// A tournament's player who has changed keeps the earlier games under this name: "Ann@5f3c09ab".
std::string name_of_earlier_version(std::string_view name, std::string_view fingerprint);
bool names_earlier_version(std::string_view name);
inline bool has_earlier_version(const Record& game) {
  return names_earlier_version(game.south) || names_earlier_version(game.north);
}

/// Empty if there is no such tag.
std::string_view value_of(const std::vector<Tag>& tags, std::string_view name);

/// By kOpeningPlies; 0 if that is no count. It may be more than the game has.
std::size_t imposed_plies(const std::vector<Tag>& tags);

}  // namespace pitlog::match_tags
