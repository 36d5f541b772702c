// The hash by which GitHub's code scanning knows a line from one commit to the next, as its upload-sarif action
// (github/codeql-action) computes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pitlog {

/// For each line of a file, such as "271789c17abda88f:1".
std::vector<std::string> line_hashes(std::string_view text);

}  // namespace pitlog
