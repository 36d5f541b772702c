// The one way in which pitlog starts another program.
#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

#include "pitlog/support/file.h"

namespace pitlog {

struct Pipe {
  Pipe();

  File read;
  File write;
};

enum class Attachment {
  foreground,  ///< it shares our terminal, and hears Ctrl-C
  bound,       ///< it leads a process group of its own, and is killed when the thread that started it ends
  detached,    ///< it has a session of its own, and may outlive us
};

/// `standard` has the descriptors of its input, its output and its errors. Throws Error if it cannot be run.
pid_t spawn(const std::vector<std::string>& command, Attachment attachment,
            const std::array<int, 3>& standard = {0, 1, 2});

/// Waits for its end.
bool succeeds(pid_t child);

}  // namespace pitlog
