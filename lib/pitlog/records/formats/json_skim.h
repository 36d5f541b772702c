// Reads a JSON record of the plainest kind without a JSON parser, which would cost more than all else together.
#pragma once

#include <string_view>

#include "pitlog/records/raw_record.h"

namespace pitlog {

/// Takes an object on one line whose values are strings with no escapes, whole numbers, `tags` of those, a `score`, and
/// `moves` that are one-digit pits or swap. It runs from `record.begin` to the end of `text`, which kTextPadding
/// follows. False for anything else, and then `record` must be reset.
bool skim_json_object(std::string_view text, RawRecord& record);

}  // namespace pitlog
