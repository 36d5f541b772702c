// The presets and options that rule sets are made of, with a line of help for each.
#pragma once

#include <string_view>
#include <vector>

#include "pitlog/rules/rule_set.h"

namespace pitlog {

struct Preset {
  std::string_view name;
  Game game;
  std::string_view options;  ///< what differs from the game's defaults
  std::string_view description;
};

struct OptionValue {
  std::string_view name;
  std::string_view meaning;
};

/// A number from `least` to `most`, or one of `values`, the first being the default.
struct RuleOption {
  std::string_view name;
  std::string_view meaning;
  int initial = 0;
  int least = 0;
  int most = 0;
  std::vector<OptionValue> values;
};

/// The preset for a game or a position that is typed in with no rules named.
constexpr std::string_view kDefaultPreset = "kalah-home";

const std::vector<Preset>& presets();
const std::vector<RuleOption>& options_of(Game game);
std::string_view title_of(Game game);

/// Every rule set on the same board as `rules`: all combinations of the options that are not numbers.
std::vector<RuleSet> variants_of(const RuleSet& rules);

/// The options in which two rule sets of one game differ.
std::vector<std::string_view> differing_options(const RuleSet& a, const RuleSet& b);

}  // namespace pitlog
