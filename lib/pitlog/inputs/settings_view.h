// The settings that were found for a log, as a pitlog.toml and as flags.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/records/detect/search.h"

namespace pitlog {

struct SettingsReport {
  Flags settings;
  Detection detection;  ///< of the games that name no rules
  std::vector<std::string> doubts;
  std::uint64_t games = 0;
  std::uint64_t valid = 0;
  std::string first_fault;
};

/// Its comments say how many games are valid, and what the log could not tell.
std::string settings_as_toml(const SettingsReport& report);

}  // namespace pitlog
