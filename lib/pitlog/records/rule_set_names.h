// The names of rule sets, remembered from one game to the next, since working one out takes longer than a game.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "pitlog/rules/rule_set.h"

namespace pitlog {

class RuleSetNames {
 public:
  /// Until the next call.
  const std::string& of(const RuleSet& rules) {
    for (const auto& [known, name] : names_) {
      if (known == rules) return name;
    }
    if (names_.size() == 256) names_.clear();
    return names_.emplace_back(rules, rules.name()).second;
  }

 private:
  std::vector<std::pair<RuleSet, std::string>> names_;
};

}  // namespace pitlog
