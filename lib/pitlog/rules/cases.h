// A few positions that between them exercise every rule, for testing another implementation against.
#pragma once

#include <string>
#include <vector>

#include "pitlog/rules/position.h"

namespace pitlog {

struct RuleCase {
  Position before;
  Move move;
  std::string shows;  ///< the situation, whatever these rules make of it
};

/// The same every time. Situations that this board cannot have are left out.
std::vector<RuleCase> rule_cases(const RuleSet& rules);

}  // namespace pitlog
