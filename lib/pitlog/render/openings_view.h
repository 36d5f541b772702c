// An opening tree for people and as JSON.
#pragma once

#include <vector>

#include "pitlog/render/page.h"
#include "pitlog/stats/openings.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

struct OpeningsAnswer {
  std::string title;  ///< the rule set, the position and whose games they are
  std::vector<OpeningNode> tree;
  int depth = 1;
  double repeats = 0;                  ///< see share_of_repeats
  std::vector<std::int64_t> examples;  ///< games that reached the root
  std::optional<Position> before;      ///< the root before its last move, if the boards are wanted
};

void show_openings(Page& page, const std::vector<OpeningsAnswer>& answers);
/// The JSON has room for one answer, so this throws Error if there are more.
void write_openings(JsonWriter& json, const std::vector<OpeningsAnswer>& answers);

/// Adds the members that tell of one position of `tree` to an open object.
void write_opening_node(JsonWriter& json, const std::vector<OpeningNode>& tree, const OpeningNode& node);

}  // namespace pitlog
