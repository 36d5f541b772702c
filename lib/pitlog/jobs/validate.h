// Checks logs and databases, and tells a reporter what is wrong.
#pragma once

#include "pitlog/jobs/inputs.h"
#include "pitlog/render/reporter.h"

namespace pitlog {

/// A file with an error, or under --strict a warning, counts in `failed_files`.
struct Validation {
  Totals totals;
  std::uint64_t failed_files = 0;
};

/// Does not call `reporter.finish`.
Validation validate(const Inputs& inputs, Reporter& reporter);

}  // namespace pitlog
