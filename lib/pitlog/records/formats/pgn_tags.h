// The tags that the PGN standard gives a meaning of its own.
#pragma once

#include <string_view>

#include "pitlog/records/raw_record.h"

namespace pitlog {

struct ReadOptions;

/// Whether the standard says that this tag, with this value, tells nothing: [White "?"].
bool means_unknown(std::string_view name, std::string_view value);

/// Drops the tags that tell nothing, and takes FEN for Position and Variant for Rules where those are missing.
void apply_standard_tags(RawRecord& record, const ReadOptions& options);

/// OGN numbers the moves in pairs from the first, even if that is North's. Its letters tell the sides.
void forget_turns_of_north_first(RawRecord& record);

}  // namespace pitlog
