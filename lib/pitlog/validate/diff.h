// Changes to a text, shown as a unified diff.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pitlog/support/output.h"
#include "pitlog/support/text_edits.h"

namespace pitlog {

/// What `patch -p0` takes. Empty if there are no edits.
std::string unified_diff(const std::string& path, std::string_view text, std::span<const TextEdit> edits);

/// Byte for byte, except that a terminal is spared control characters.
void print_diff(std::string_view diff, Output& out);

}  // namespace pitlog
