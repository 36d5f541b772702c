#include "pitlog/games/catalogue.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "pitlog/games/dispatch.h"

namespace pitlog {

RuleOption number_option(std::string_view name, std::string_view meaning, int initial, int least, int most,
                         std::vector<int> usual) {
  return {name, meaning, initial, least, most, std::move(usual), {}};
}

RuleOption choice_option(std::string_view name, std::vector<OptionValue> values) {
  return {name, {}, 0, 0, 0, {}, std::move(values)};
}

const Catalogue& catalogue_of(Game game) {
  return with_game(game, []<class G>(G) -> const Catalogue& { return G::catalogue(); });
}

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> joined;
    for (const GameFacts& facts : kAllFacts) {
      const std::vector<Preset>& own = catalogue_of(facts.game).presets;
      joined.insert(joined.end(), own.begin(), own.end());
    }
    return joined;
  }();
  return all;
}

RuleSet default_rules(MoveKind moves) {
  const auto facts = std::ranges::find(kAllFacts, moves, &GameFacts::moves);
  assert(facts != kAllFacts.end());
  return RuleSet::parse(catalogue_of(facts->game).default_preset);
}

std::vector<RuleSet> variants_of(const RuleSet& rules) {
  std::vector<RuleSet> all{rules};
  for (const RuleOption& option : options_of(rules.game())) {
    if (option.values.empty()) continue;
    std::vector<RuleSet> wider;
    for (const RuleSet& base : all) {
      for (const OptionValue& value : option.values) wider.push_back(base.with(option.name, value.name));
    }
    all = std::move(wider);
  }
  return all;
}

std::vector<std::string_view> differing_options(const RuleSet& a, const RuleSet& b) {
  std::vector<std::string_view> names;
  for (const RuleOption& option : options_of(a.game())) {
    if (a.option(option.name) != b.option(option.name)) names.push_back(option.name);
  }
  return names;
}

}  // namespace pitlog
