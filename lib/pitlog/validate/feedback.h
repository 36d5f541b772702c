// A page for each student: the marks, the faults of the logs, the crashes, and the worst plies.
#pragma once

#include <string>
#include <vector>

#include "pitlog/validate/groups_view.h"

namespace pitlog {

/// Writes NAME.html into `folder`, which is made if need be. A page names no other student. Throws Error.
void write_feedback(const std::string& folder, const std::vector<LogGroup>& groups);

}  // namespace pitlog
