// Finds the rule sets that fit the games of some logs, whatever rules they name.
#pragma once

#include "pitlog/jobs/inputs.h"
#include "pitlog/records/check/detector.h"

namespace pitlog {

/// Records that cannot be read are passed over, and standard error says how many. Throws Error if no game has moves.
Detection detect_rules(const Inputs& inputs);

}  // namespace pitlog
