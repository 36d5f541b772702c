#include "pitlog/store/rule_sets.h"

#include <algorithm>

#include "pitlog/games/catalogue.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/store/move_codecs.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// `row` has the columns id, name, game and options.
RuleSet rules_in(const Statement& row, const Connection& sql) {
  try {
    const auto* facts = std::ranges::find(kAllFacts, row.text(2), &GameFacts::name);
    if (facts == kAllFacts.end()) throw RulesError(say("this pitlog knows no game {0}", quote(row.text(2))));
    const std::optional<std::vector<Tag>> options = tags_from_json(row.text(3));
    if (!options) throw RulesError(say("its options are not a JSON object"));
    RuleSet rules = RuleSet::parse(catalogue_of(facts->game).presets[0].name);
    for (const Tag& option : *options) rules = rules.with(option.name, option.value);
    if (RuleSet::parse(row.text(1)) != rules) throw RulesError(say("its options make it {0}", rules.name()));
    return rules;
  } catch (const RulesError& error) {
    sql.fail_on_damage(say("rule set {0} is {1}: {2}", row.integer(0), quote(row.text(1)), error.what()));
  }
}

}  // namespace

std::map<std::int64_t, RuleSet> load_rule_sets(const Connection& sql) {
  std::map<std::int64_t, RuleSet> all;
  for (Statement row = sql.query("SELECT id, name, game, options FROM rule_set"); row.step();) {
    all.emplace(row.integer(0), rules_in(row, sql));
  }
  return all;
}

std::optional<RuleSet> load_rule_set(const Connection& sql, std::int64_t id) {
  Statement row = sql.query("SELECT id, name, game, options FROM rule_set WHERE id = ?", id);
  if (!row.step()) return std::nullopt;
  return rules_in(row, sql);
}

std::optional<std::int64_t> find_rule_set(const Connection& sql, const RuleSet& rules) {
  if (const auto id = sql.number("SELECT id FROM rule_set WHERE name = ?", rules.name())) return id;
  // It may have been stored under another name, before there was a preset near it.
  for (const auto& [id, stored] : load_rule_sets(sql)) {
    if (stored == rules) return id;
  }
  return std::nullopt;
}

std::int64_t save_rule_set(const Connection& sql, const RuleSet& rules, std::int64_t id) {
  std::vector<Tag> options;
  for (const RuleOption& option : options_of(rules.game())) {
    options.push_back({std::string(option.name), rules.option(option.name)});
  }
  const GameFacts& facts = facts_of(rules);
  sql.run(
      "INSERT INTO rule_set VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6) "
      "ON CONFLICT (id) DO UPDATE SET game = ?3, options = ?4, letters_a_ply = ?5, scored = ?6",
      id, rules.name(), facts.name, tags_to_json(options), letters_a_ply(facts.moves), facts.scored);
  return id != 0 ? id : sql.last_row_id();
}

}  // namespace pitlog
