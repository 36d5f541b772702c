// Checks logs and databases, and tells a reporter what is wrong.
#pragma once

#include <map>

#include "pitlog/inputs/inputs.h"
#include "pitlog/render/reporter.h"

namespace pitlog {

struct FileTally {
  std::uint64_t games = 0;
  std::uint64_t invalid = 0;
  std::map<std::string, std::uint64_t> diagnostics;  ///< how many have each code
  std::vector<Diagnostic> first_faults;              ///< with Endings::must_replay, a few of those that fail it
};

/// A file with an error, or under --strict a warning, counts in `failed_files`.
struct Validation {
  Totals totals;
  std::uint64_t failed_files = 0;
  std::uint64_t without_games = 0;  ///< the paths that --require-games fails
  std::vector<FileTally> files;     ///< in the order of the inputs
};

/// A person's game may stop short of its result or score, with a warning. That of a program under test may not.
enum class Endings { may_be_stated, must_replay };

/// Does not call `reporter.finish`.
Validation validate(const Inputs& inputs, Endings endings, Reporter& reporter);

}  // namespace pitlog
