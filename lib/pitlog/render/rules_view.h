// Rule sets, their test cases and their detection, for people and as JSON.
#pragma once

#include <vector>

#include "pitlog/records/check/detector.h"
#include "pitlog/render/page.h"
#include "pitlog/rules/cases.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/options.h"

namespace pitlog {

void show_presets(Page& page);
void write_presets(JsonWriter& json);

void show_rule_set(Page& page, const RuleSet& rules);
void write_rule_set(JsonWriter& json, const RuleSet& rules);

void show_cases(Page& page, const std::vector<RuleCase>& cases);
void write_cases(JsonWriter& json, const std::vector<RuleCase>& cases);

/// `settings` are those that the logs need besides.
void show_detection(Page& page, const Detection& detection, const Flags& settings);
void write_detection(JsonWriter& json, const Detection& detection, const Flags& settings);

}  // namespace pitlog
