// What each fuzzer does with its input. The tests replay past findings through the same function.
#pragma once

#include <string>
#include <string_view>

namespace pitlog::testing {

/// `target` is a format's name, "any" for recognising the format and the encoding too, or "values" for rule sets,
/// positions, dates and results. Returns what went wrong, or nothing.
std::string try_input(std::string_view target, std::string_view input);

}  // namespace pitlog::testing
