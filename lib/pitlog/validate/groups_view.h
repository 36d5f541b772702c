// The table of `validate --by`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/render/page.h"
#include "pitlog/render/reporter.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/validate/marks.h"

namespace pitlog {

/// A folder or a file.
struct LogGroup {
  std::string path;
  std::uint64_t games;
  std::uint64_t valid;
  std::string likeliest_bug;
  std::vector<Diagnostic> faults = {};  ///< the first few of each file
  std::optional<Marks> marks = {};
};

/// `kind` heads the column of paths.
/// Either all the groups have marks, or none has.
Table table_of_groups(std::string_view kind, std::span<const LogGroup> groups);
void write_groups(JsonWriter& json, const std::vector<LogGroup>& groups, const Totals& totals);

}  // namespace pitlog
