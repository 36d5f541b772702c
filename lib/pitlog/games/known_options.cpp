#include "pitlog/games/known_options.h"

#include <algorithm>
#include <cassert>

#include "pitlog/games/catalogue.h"
#include "pitlog/support/ascii.h"

namespace pitlog {

KnownOptions::KnownOptions(Game game, std::initializer_list<std::string_view> known) {
  const auto allow = [this](const RuleSet& rules) {
    for (std::size_t i = 0; i < allowed_.size(); ++i) allowed_[i] |= std::uint64_t{1} << rules.value(i);
  };
  const Catalogue& catalogue = catalogue_of(game);
  const RuleSet defaults = RuleSet::parse(catalogue.presets[0].name);
  allow(defaults);
  for (const std::string_view entry : known) {
    const std::vector<std::string_view> parts = split(entry, '=');
    const std::string_view name = parts[0];
    if (parts.size() == 2) {
      for (const std::string_view value : split(parts[1], ',')) allow(defaults.with(name, value));
      continue;
    }
    const auto option = std::ranges::find(catalogue.options, name, &RuleOption::name);
    assert(option != catalogue.options.end() && option->values.empty());
    for (int number = option->least; number <= option->most; ++number) {
      allow(defaults.with(name, std::to_string(number)));
    }
  }
}

}  // namespace pitlog
