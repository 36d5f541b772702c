// Text with a position a line.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "pitlog/rules/position.h"
#include "pitlog/support/stream.h"

namespace pitlog {

/// Calls `visit` with each line and its number as soon as it has ended, but not with those that are blank or begin
/// with #.
void for_each_listed_line(Stream& text, const std::function<void(std::string_view, std::uint64_t)>& visit);

/// A rule set's name may come before the position. Throws Error or RulesError.
Position position_in_line(std::string_view line, const RuleSet& usual_rules);

}  // namespace pitlog
