// Standard error as a tool's user sees it: messages, and below them a progress bar if it is a terminal.
#pragma once

#include <string_view>

#include "pitlog/support/progress.h"

namespace pitlog {

/// Prints notices, and draws progress as a bar.
Listener& terminal_listener();

/// Writes to standard error, over the bar if there is one.
void tell(std::string_view text);

/// Takes the bar off the screen until its next update.
void wipe_progress_bar();

/// Whether `descriptor` is a terminal that has colours, and NO_COLOR is not set.
bool wants_colour(int descriptor);

}  // namespace pitlog
