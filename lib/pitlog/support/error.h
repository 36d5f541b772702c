// The exception for work that cannot be done at all, as opposed to a record that is at fault.
#pragma once

#include <stdexcept>

namespace pitlog {

/// A missing file, a full disk, a database that is not ours. `what()` names the place and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pitlog
