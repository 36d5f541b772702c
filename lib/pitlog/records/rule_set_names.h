// The names of rule sets, remembered from one game to the next, since working one out takes longer than a game.
#pragma once

#include <string>

#include "pitlog/games/rule_set_map.h"

namespace pitlog {

class RuleSetNames {
 public:
  const std::string& of(const RuleSet& rules) {
    return names_.find_or_make(rules, [&] { return rules.name(); });
  }

 private:
  RuleSetMap<std::string> names_;
};

}  // namespace pitlog
