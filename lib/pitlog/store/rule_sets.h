// The rule sets of the stored games. Each is kept as its game and its options, so presets can come and go.
#pragma once

#include <map>
#include <optional>

#include "pitlog/games/rule_set.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

// These throw DamagedDatabase at a row that is no rule set.
std::map<std::int64_t, RuleSet> load_rule_sets(const Connection& sql);
std::optional<RuleSet> load_rule_set(const Connection& sql, std::int64_t id);
std::optional<std::int64_t> find_rule_set(const Connection& sql, const RuleSet& rules);

/// Writes the row `id`, or a new one if that is 0. Returns its id.
std::int64_t save_rule_set(const Connection& sql, const RuleSet& rules, std::int64_t id = 0);

}  // namespace pitlog
