// A tool's manual page, made from its command line's definition.
#pragma once

#include <string>

#include "common/command.h"

namespace pitlog::tools {

/// The page pitlog-NAME(1), in roff.
std::string manual_page(const Command& tool);
/// The tool's item in the list that ends pitlog(1).
std::string manual_item(const Command& tool);

}  // namespace pitlog::tools
