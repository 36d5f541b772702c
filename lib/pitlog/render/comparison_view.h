// Two players' differences for people and as JSON.
#pragma once

#include "pitlog/render/page.h"
#include "pitlog/stats/comparison.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

void show_comparison(Page& page, const Comparison& comparison);
void write_comparison(JsonWriter& json, const Comparison& comparison);

}  // namespace pitlog
