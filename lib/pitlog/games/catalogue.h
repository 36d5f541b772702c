// The presets and options that rule sets are made of, with a line of help for each.
#pragma once

#include <string_view>
#include <vector>

#include "pitlog/games/description.h"

namespace pitlog {

struct Preset {
  std::string_view name;
  Game game;
  std::string_view options;  ///< what differs from the game's defaults
  std::string_view description;
  std::string_view title = {};  ///< its name for people; by default the game's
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
  std::vector<int> usual;  ///< the numbers that a hint tries
  std::vector<OptionValue> values;
};

RuleOption number_option(std::string_view name, std::string_view meaning, int initial, int least, int most,
                         std::vector<int> usual = {});
RuleOption choice_option(std::string_view name, std::vector<OptionValue> values);

/// What else people call a preset.
struct OtherName {
  std::string_view name;  ///< in lower case, with no blanks
  std::string_view preset;
  std::string_view numbered_option = {};  ///< what a number after the name sets
};

/// The rule sets of one game.
struct Catalogue {
  std::vector<Preset> presets;  ///< the first has the default of every option
  /// Lasting names use only so many of the first presets. Databases depend on it, so a new preset goes after them.
  std::size_t lasting_presets = 1;
  std::vector<RuleOption> options;
  /// For moves or a position that are typed in with no rules named.
  std::string_view default_preset;
  /// The presets that people vary, the plainest first. Of rule sets that fit a log, the nearest to one comes first.
  std::vector<std::string_view> bases;
  /// What a hint tries on a game that no preset fits.
  std::vector<std::string_view> common_variants;
  std::vector<OtherName> other_names = {};
};

const Catalogue& catalogue_of(Game game);
inline const std::vector<RuleOption>& options_of(Game game) { return catalogue_of(game).options; }
/// Those of all games.
const std::vector<Preset>& presets();
/// The default preset of the first game that has such moves.
RuleSet default_rules(MoveKind moves = MoveKind::sowing);

/// Every rule set on the same board as `rules`: all combinations of the options that are not numbers.
std::vector<RuleSet> variants_of(const RuleSet& rules);

/// The options in which two rule sets of one game differ.
std::vector<std::string_view> differing_options(const RuleSet& a, const RuleSet& b);

}  // namespace pitlog
