#include "pitlog/rules/cases.h"

#include <map>
#include <utility>

#include "pitlog/rules/boards.h"
#include "pitlog/support/random.h"

namespace pitlog {
namespace {

constexpr int kTries = 60'000;

// The first example of each situation for each side, among random moves in random positions.
template <GameDescription G>
void add_examples(const RuleSet& rules, std::vector<RuleCase>& cases) {
  std::map<std::pair<std::string, Side>, RuleCase> found;
  Random random(1);
  for (int attempt = 0; attempt < kTries; ++attempt) {
    const auto board = G::random_position(rules, random);
    if (!board) continue;
    const Move move = random.pick(board->legal_moves());
    for (const std::string& situation : G::situations(*board, move)) {
      if (!situation.empty()) found.try_emplace({situation, board->mover()}, RuleCase{widen(*board), move, situation});
    }
  }
  for (auto& [key, example] : found) cases.push_back(std::move(example));
}

}  // namespace

std::vector<RuleCase> rule_cases(const RuleSet& rules) {
  const Position start(rules);
  std::vector<RuleCase> cases{{start, start.legal_moves()[0], "the start"}};
  with_game(rules.game(), [&]<class G>(G) { add_examples<G>(rules, cases); });
  return cases;
}

}  // namespace pitlog
