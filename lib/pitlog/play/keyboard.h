// Standard input, a line at a time.
#pragma once

#include <optional>
#include <string>

#include "pitlog/support/file.h"

namespace pitlog {

class Keyboard {
 public:
  /// Trimmed. Nothing at the end of the input. A line that is too long to keep comes in parts.
  std::optional<std::string> read_line();

 private:
  File file_ = File::open_to_read("-");
  std::string unread_;
};

}  // namespace pitlog
