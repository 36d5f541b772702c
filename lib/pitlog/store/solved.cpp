#include "pitlog/store/solved.h"

#include <cstdlib>
#include <optional>

#include "pitlog/rules/boards.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/solve/solver.h"
#include "pitlog/support/messages.h"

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

// No move may be worth more than the position, and the best move must be worth just that.
bool SolvedPositions::is_consistent(const Position& position, const Solved& solved) {
  const Side mover = position.mover();
  if (const std::optional<Score> stores = position.score()) {
    const int in_play = total_seeds(position) - stores->south - stores->north;
    // A swap may give the mover either store.
    const int reach = std::abs(stores->lead(mover)) + in_play;
    if (std::abs(solved.value) > reach) return false;
  }
  bool may_be_reached = false;
  for (const Move move : position.legal_moves()) {
    const std::optional<int> value = known_value(after_move(position, move), mover, finder());
    if (value && (*value > solved.value || (move == solved.best && *value != solved.value))) return false;
    may_be_reached = may_be_reached || !value || *value == solved.value;
  }
  return may_be_reached;
}

std::vector<std::string> SolvedPositions::verify() {
  std::vector<std::string> faults;
  for (Statement row = sql_.query("SELECT rules, position FROM solved"); row.step();) {
    try {
      const Position position = Position::parse(RuleSet::parse(row.text(0)), row.text(1));
      const std::optional<Solved> solved = find(position);
      if (!solved || is_consistent(position, *solved)) continue;
      faults.push_back(say("the stored value of {0} under {1} does not agree with those of its moves", position.text(),
                           position.rules().name()));
    } catch (const RulesError& error) {
      faults.push_back(say("a row of the table solved is no position: {0}", error.what()));
    }
  }
  return faults;
}

}  // namespace pitlog
