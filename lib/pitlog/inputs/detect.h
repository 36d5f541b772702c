// Finds the rule sets that fit the games of some logs, and the settings under which the logs are legal.
#pragma once

#include "pitlog/inputs/inputs.h"
#include "pitlog/inputs/settings_view.h"

namespace pitlog {

struct DetectedRules {
  Detection detection;
  Flags other_settings;  ///< that the logs need, beyond those given
};

/// Whatever rules the games name. Records that cannot be read are passed over, and standard error says how many. Throws
/// Error if no game has moves.
DetectedRules detect_rules(const Inputs& inputs);

/// Found from the start of the first log, and then tried on every game. Nothing if that start is legal under none.
std::optional<SettingsReport> detect_settings(const Inputs& inputs);

}  // namespace pitlog
