// The id that a game keeps through corrections, exports and merges, whatever its number in one database.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pitlog {

/// Positive, and 0 for a game that has none.
using LastingId = std::int64_t;
constexpr LastingId kLastingIdLimit = LastingId{1} << 62;

/// What it is called in JSON and in tables, and in PGN.
constexpr std::string_view kLastingIdKey = "pitlog_id";
constexpr std::string_view kLastingIdTag = "PitlogId";

/// A letter, so that no spreadsheet takes it for a number, and 16 hexadecimal digits. Empty for 0.
std::string lasting_id_text(LastingId id);
std::optional<LastingId> parse_lasting_id(std::string_view text);

}  // namespace pitlog
