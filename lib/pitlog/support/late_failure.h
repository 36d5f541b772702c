// A write that fails while tidying up, when the work itself is safe. It undoes nothing, but the user must hear of it.
#pragma once

#include <optional>
#include <string>

namespace pitlog {

/// Only the first is kept.
void note_late_failure(std::string cause);
std::optional<std::string> late_failure();

}  // namespace pitlog
