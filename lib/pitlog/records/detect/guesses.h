// Where a log's moves and boards may be, judged by its looks alone. Only the rules can tell which guess is right.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/formats/format.h"

namespace pitlog {

struct Layout {
  std::optional<Format> format;
  ColumnNames columns;
  std::map<std::string, std::string> patterns;
  bool ignores_boards = false;  ///< something looks like boards, and this layout leaves it out
};

// `head` is the start of a log. A guess that takes in boards comes before the same guess without them.

std::vector<Layout> guess_json_layouts(std::string_view head);
std::vector<Layout> guess_table_layouts(std::string_view head);
std::vector<Layout> guess_prose_layouts(std::string_view head);

}  // namespace pitlog
