// The rule options that a piece of code was written for.
//
// A new option, or a new value of one, is played by the plain board alone. Every other engine lists what it knows and
// declines the rest, so it can never play the wrong rules.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "pitlog/games/rule_set.h"

namespace pitlog {

class KnownOptions {
 public:
  /// Each of `known` is the name of a number, "pits", or a choice with its known values, "end=either,mover".
  /// Of an option that is not listed, only the default is known.
  KnownOptions(Game game, std::initializer_list<std::string_view> known);

  [[nodiscard]] bool cover(const RuleSet& rules) const {
    for (std::size_t i = 0; i < allowed_.size(); ++i) {
      if ((allowed_[i] >> rules.value(i) & 1) == 0) return false;
    }
    return true;
  }

 private:
  // For each option, bit v is set if its value v is known.
  std::array<std::uint64_t, RuleSet::kMostOptions> allowed_{};
};

}  // namespace pitlog
