// A map whose keys are rule sets.
#pragma once

#include <bit>
#include <cstdint>
#include <unordered_map>

#include "pitlog/games/rule_set.h"

namespace pitlog {

template <class Value>
class RuleSetMap {
 public:
  /// Calls `make` if `rules` has no value yet.
  template <class Make>
  const Value& find_or_make(const RuleSet& rules, Make make) {
    const auto key = std::bit_cast<std::uint64_t>(rules);
    auto found = values_.find(key);
    if (found == values_.end()) found = values_.emplace(key, make()).first;
    return found->second;
  }

 private:
  std::unordered_map<std::uint64_t, Value> values_;
};

}  // namespace pitlog
