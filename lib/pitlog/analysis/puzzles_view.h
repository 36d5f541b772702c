// Puzzles as a table, as JSON, and as a sheet to print.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/analysis/puzzles.h"
#include "pitlog/records/record.h"
#include "pitlog/render/page.h"
#include "pitlog/rules/position.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

void show_puzzles(Page& page, const std::vector<Puzzle>& puzzles);
void write_puzzles(JsonWriter& json, const std::vector<Puzzle>& puzzles);

/// An HTML page with no script: the boards, the easiest first, and the answers on a page of their own.
std::string puzzle_sheet(std::vector<Puzzle> puzzles);

}  // namespace pitlog
