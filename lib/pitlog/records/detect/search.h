// Finds the settings under which a log is legal, by reading its start under one guess after another.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pitlog/records/log.h"
#include "pitlog/support/options.h"

namespace pitlog {

struct FoundSettings {
  ReadOptions options;
  std::uint64_t games = 0;          ///< the first ones, which are all legal
  bool is_convincing = false;       ///< endings or boards bear them out, so that they hardly fit by chance
  Detection detection;              ///< of those of the games that name no rules
  std::vector<std::string> doubts;  ///< what the log does not tell, other than about its rules
  std::optional<RuleSet> rival{};   ///< as in ConventionFit
};

enum class Effort : std::uint8_t { quick, thorough };

/// Nothing unless some reading is far likelier than chance. Keeps what the log's options give where that fits. A quick
/// search tries only boards of the usual sizes.
std::optional<FoundSettings> find_settings(const Log& log, Effort effort);

/// Those that give the reading of `options`, and are not the defaults.
Flags flags_for(const ReadOptions& options);

}  // namespace pitlog
