#include "pitlog/validate/policy.h"

#include <algorithm>
#include <cassert>
#include <optional>

#include "pitlog/rules/terminations.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

bool has_field(const Record& record, Field field) {
  switch (field) {
    case Field::rules:
      return true;
    case Field::position:
      return record.set_up.has_value();
    case Field::event:
      return !record.event.empty();
    case Field::round:
      return !record.round.empty();
    case Field::date:
      return record.date != Date{};
    case Field::south:
      return !record.south.empty();
    case Field::north:
      return !record.north.empty();
    case Field::result:
      return record.result != Result::unfinished;
    case Field::score:
      return record.score.has_value();
    case Field::termination:
      return !record.termination.empty();
  }
  return false;
}

bool has_tag(const Record& record, const std::string& name) {
  if (const auto field = field_named(name)) return has_field(record, *field);
  return std::any_of(record.tags.begin(), record.tags.end(),
                     [&](const Tag& tag) { return !tag.value.empty() && fold_case(tag.name) == fold_case(name); });
}

}  // namespace

std::vector<Diagnostic> breaches_of(const Settings& settings, const Record& record) {
  std::vector<Diagnostic> breaches;
  if (settings.require_finished && record.result == Result::unfinished && record.termination != kDoubleForfeit) {
    breaches.push_back(make_diagnostic(Code::unfinished_game,
                                       say("the game stops after {0} with no result, and finished games are required",
                                           count_of(record.plies.size(), nouns::kPlies))));
  }
  const auto& allowed = settings.required_rules;
  if (!allowed.empty() && std::find(allowed.begin(), allowed.end(), record.rules) == allowed.end()) {
    std::vector<std::string> names;
    names.reserve(allowed.size());
    for (const RuleSet& rules : allowed) names.push_back(rules.name());
    breaches.push_back(make_diagnostic(
        Code::other_rules, say("the game is {0}, and {1} is required", record.rules.name(), list_in_words(names))));
  }
  for (const std::string& name : settings.required_tags) {
    if (!has_tag(record, name)) {
      breaches.push_back(make_diagnostic(Code::missing_tag, say("the tag {0} is required", quote(name))));
    }
  }
  return breaches;
}

std::optional<Diagnostic> DuplicateFinder::add(const Digest& digest, std::uint64_t game) {
  assert(!paths_.empty());
  const auto [entry, added] = first_seen_.try_emplace(digest, Place{paths_.size() - 1, game});
  if (added) return std::nullopt;
  const Place& first = entry->second;
  return make_diagnostic(Code::duplicate_game,
                         say("the rules, tags and moves are those of game {0} of {1}", first.game, paths_[first.file]));
}

}  // namespace pitlog
