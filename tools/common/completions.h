// A tool's part of each shell's completions, made from its command line's definition.
// The build puts the parts of all tools in place of @TOOLS@ in packaging/completions.*.
#pragma once

#include <string>

#include "common/command.h"

namespace pitlog::tools {

std::string bash_completions(const Command& tool);
std::string zsh_completions(const Command& tool);
std::string fish_completions(const Command& tool);

}  // namespace pitlog::tools
