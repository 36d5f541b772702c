#include "pitlog/store/solved.h"

#include <optional>

#include "pitlog/rules/dispatch.h"
#include "pitlog/text/messages.h"

namespace pitlog {

SolvedPositions::SolvedPositions(const Connection& sql)
    : sql_(sql),
      empty_(!sql.number("SELECT 1 FROM solved")),
      find_(sql, "SELECT value, best FROM solved WHERE rules = ? AND position = ?") {}

const std::string& SolvedPositions::name_of(const RuleSet& rules) {
  return names_.find_or_make(rules, [&] { return rules.lasting_name(); });
}

std::optional<Solved> SolvedPositions::find(const Position& position) {
  if (empty_ || !find_.with(name_of(position.rules()), position.text()).step()) return std::nullopt;
  const std::int64_t value = find_.integer(0);
  const Move best = Move::parse(find_.text(1)).value_or(Move());
  find_.reset();
  const GameFacts& facts = facts_of(position.rules());
  const int largest_value = facts.values == Values::margin ? facts.largest_score : 1;
  if (value < -largest_value || value > largest_value || (best != Move() && !position.is_legal(best))) {
    sql_.fail_on_damage(say("the stored value of {0} is impossible", position.text()));
  }
  return Solved{static_cast<int>(value), best};
}

void SolvedPositions::keep(const Position& position, const Solved& solved) {
  sql_.run("INSERT OR REPLACE INTO solved VALUES (?, ?, ?, ?)", name_of(position.rules()), position.text(),
           solved.value, solved.best == Move() ? std::nullopt : std::optional(to_string(solved.best)));
  empty_ = false;
}

}  // namespace pitlog
