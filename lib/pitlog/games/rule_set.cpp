#include "pitlog/games/rule_set.h"

#include <algorithm>
#include <cassert>
#include <span>
#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/games/dispatch.h"
#include "pitlog/games/rule_names.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

template <class Named>
std::string names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.emplace_back(item.name);
  return list_in_words(names);
}

constexpr std::size_t kLongestQuote = 60;

std::string quoted(std::string_view text) { return '\'' + std::string(text.substr(0, kLongestQuote)) + '\''; }

std::size_t option_index(Game game, std::string_view name) {
  const auto& options = options_of(game);
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (options[i].name == name) return i;
  }
  throw RulesError(say("{0} has no option {1}; use {2}", facts_of(game).title, quoted(name), names_of(options)));
}

int value_of(const RuleOption& option, std::string_view text) {
  for (std::size_t i = 0; i < option.values.size(); ++i) {
    if (option.values[i].name == text) return static_cast<int>(i);
  }
  const auto number = parse_count(text);
  if (option.values.empty() && number && *number >= option.least && *number <= option.most) return *number;
  const std::string allowed =
      option.values.empty() ? say("{0} to {1}", option.least, option.most) : names_of(option.values);
  throw RulesError(say("{0} cannot be {1}; use {2}", option.name, quoted(text), allowed));
}

RuleSet with_options(RuleSet rules, std::string_view list) {
  std::vector<std::string_view> seen;
  for (const std::string_view setting : split(list, ',')) {
    if (setting.empty()) continue;
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) throw RulesError(say("write the option {0} as name=value", quoted(setting)));
    const std::string_view name = setting.substr(0, equals);
    const RuleSet changed = rules.with(name, setting.substr(equals + 1));
    if (changed != rules && std::find(seen.begin(), seen.end(), name) != seen.end()) {
      throw RulesError(say("the option {0} is given two values; keep one", quoted(name)));
    }
    seen.push_back(name);
    rules = changed;
  }
  return rules;
}

}  // namespace

RuleSet RuleSet::parse(std::string_view text) {
  const std::string spelled = standard_spelling(text);
  const std::string_view name = std::string_view(spelled).substr(0, spelled.find(':'));
  for (const Preset& preset : presets()) {
    if (preset.name != name) continue;
    RuleSet rules;
    rules.bits_ = static_cast<std::uint64_t>(preset.game) << kGameShift;
    std::size_t index = 0;
    for (const RuleOption& option : options_of(preset.game)) rules.set_value(index++, option.initial);
    const std::string_view options = std::string_view(spelled).substr(std::min(name.size() + 1, spelled.size()));
    return with_options(with_options(rules, preset.options), options);
  }
  throw RulesError(say("there is no rule set {0}; use {1}", quoted(name), names_of(presets())));
}

void RuleSet::set_value(std::size_t option, int value) {
  assert(option < kMostOptions && static_cast<std::uint64_t>(value) <= kValueMask);
  bits_ &= ~(kValueMask << option * kValueBits);
  bits_ |= static_cast<std::uint64_t>(value) << option * kValueBits;
}

RuleSet RuleSet::with(std::string_view option, std::string_view value) const {
  const std::size_t index = option_index(game(), option);
  RuleSet changed = *this;
  changed.set_value(index, value_of(options_of(game())[index], value));
  return changed;
}

std::string RuleSet::option(std::string_view name) const {
  const std::size_t index = option_index(game(), name);
  const RuleOption& described = options_of(game())[index];
  return described.values.empty() ? std::to_string(value(index)) : std::string(described.values[value(index)].name);
}

std::string RuleSet::name() const { return name_by(catalogue_of(game()).presets.size()); }

std::string RuleSet::lasting_name() const { return name_by(catalogue_of(game()).lasting_presets); }

std::string RuleSet::name_by(std::size_t presets) const {
  std::string text;
  std::vector<std::string_view> fewest;
  for (const Preset& preset : std::span(catalogue_of(game()).presets).first(presets)) {
    auto needed = differing_options(*this, parse(preset.name));
    if (text.empty() || needed.size() < fewest.size()) {
      text = preset.name;
      fewest = std::move(needed);
    }
  }
  char separator = ':';
  for (const std::string_view name : fewest) {
    text.append(1, separator).append(name).append("=").append(option(name));
    separator = ',';
  }
  return text;
}

}  // namespace pitlog
