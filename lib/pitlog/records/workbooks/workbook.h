// Spreadsheets: .xlsx and .ods.
#pragma once

#include <string_view>

#include "pitlog/records/read_options.h"

namespace pitlog {

/// Throws NotALog.
std::vector<std::string> sheet_names(std::string_view workbook);

/// The sheet that `options` names, or else the only one that is a table of games. Throws NotALog.
Sheet read_sheet(std::string_view workbook, const ReadOptions& options);

}  // namespace pitlog
