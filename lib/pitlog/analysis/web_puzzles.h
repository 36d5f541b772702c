// Puzzles to solve on the page. It knows no rules, so it is given the computer's answer to each move that can be tried.
#pragma once

#include <string>
#include <vector>

#include "pitlog/analysis/puzzles.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// A list of Puzzle, as render/web/types.d.ts has it, the easiest first.
void write_web_puzzles(JsonWriter& json, std::vector<Puzzle> puzzles, Judge& judge);

/// As HTML.
std::string page_of_puzzles(const std::vector<Puzzle>& puzzles, Judge& judge);

}  // namespace pitlog
