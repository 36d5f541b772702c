// The names of rule sets as people write them.
#pragma once

#include <string>
#include <string_view>

namespace pitlog {

/// In lower case, with no blanks, and with a preset for any other name of it: "Калах 6" is "kalah-home:seeds=6".
std::string standard_spelling(std::string_view rules);

/// Whether `text` has a preset's name where a rule set has it. Its options may still be wrong.
bool names_a_preset(std::string_view text);

}  // namespace pitlog
