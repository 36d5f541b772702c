// The table of `validate --by`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/render/page.h"
#include "pitlog/render/reporter.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// A folder or a file.
struct LogGroup {
  std::string path;
  std::uint64_t games;
  std::uint64_t valid;
  std::string likeliest_bug;
};

/// `kind` heads the column of paths.
void show_groups(Page& page, std::string_view kind, const std::vector<LogGroup>& groups);
void write_groups(JsonWriter& json, const std::vector<LogGroup>& groups, const Totals& totals);

}  // namespace pitlog
