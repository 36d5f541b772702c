// Erases a database's past for good.
#pragma once

#include "pitlog/store/change_log.h"

namespace pitlog {

/// As `forget_past`, and the former names go from the settings of unfinished games too. Returns what there was.
Past forget(Database& database);

}  // namespace pitlog
