// Brings a database from any earlier format, or from nothing, to the present one. Only this folder knows the earlier
// ones.
#pragma once

#include <string_view>

#include "pitlog/store/sqlite.h"

namespace pitlog {

/// Within a transaction, so that a crash leaves the old format or the new one. An empty file has format 0.
void migrate(const Connection& sql, int from);

/// Whether a script of any format has this text.
bool is_in_a_script(std::string_view text);

}  // namespace pitlog
