#include "pitlog/solve/solver.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/support/random.h"
#include "support/catch.h"
#include "support/games.h"

using namespace pitlog;
using namespace pitlog::testing;

namespace {

constexpr Solver::Seconds kNoHurry{3600};

void expect_minimax(const Position& position) {
  INFO(position.rules().name() << " at " << position.text());
  std::map<std::string, int> known;
  const int way = position.mover() == Side::south ? 1 : -1;
  const Analysis analysis = analyse(*Solver::create(position.rules(), {}), position, kNoHurry, false);
  REQUIRE(analysis.exact());
  REQUIRE(analysis.value.low == way * minimax(position, known));
  for (const auto& [move, value] : analysis.moves)
    REQUIRE(value.low == way * minimax(after_move(position, move), known));
  Position end = position;
  for (const Move move : analysis.line) end.play(move);
  REQUIRE(end.over());
  REQUIRE(way * minimax(end, known) == analysis.value.low);
}

// Every position that can be reached, with its result and the plies to it, found a ply at a time.
std::map<std::string, std::pair<Result, int>> decide_plainly(const RuleSet& rules, std::vector<Position>& all) {
  std::map<std::string, std::size_t> numbers{{Position(rules).text(), 0}};
  std::vector<std::vector<std::size_t>> nexts;
  for (all = {Position(rules)}; nexts.size() < all.size();) {
    const Position position = all[nexts.size()];
    auto& next = nexts.emplace_back();
    for (const Move move : position.legal_moves()) {
      const auto [place, added] = numbers.emplace(after_move(position, move).text(), all.size());
      if (added) all.push_back(after_move(position, move));
      next.push_back(place->second);
    }
  }
  std::vector<std::pair<Result, int>> values;
  values.reserve(all.size());
  for (const Position& position : all) values.emplace_back(position.result(), 0);
  for (int plies = 1; plies < 80; ++plies) {
    const auto before = values;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (before[i].first != Result::unfinished) continue;
      const auto won_by = [&](Side side) {
        return [&, side](std::size_t next) { return before[next].first == win_for(side); };
      };
      const Side mover = all[i].mover();
      if (std::any_of(nexts[i].begin(), nexts[i].end(), won_by(mover))) values[i] = {win_for(mover), plies};
      if (std::all_of(nexts[i].begin(), nexts[i].end(), won_by(opponent(mover))))
        values[i] = {win_for(opponent(mover)), plies};
    }
  }
  std::map<std::string, std::pair<Result, int>> by_text;
  for (const auto& [text, number] : numbers) by_text[text] = values[number];
  return by_text;
}

}  // namespace

TEST_CASE("Kalah's values are those of plain minimax, under every option") {
  const RuleSet small = RuleSet::parse("kalah:pits=3,seeds=2");
  for (const RuleSet& rules : variants_of(small)) {
    expect_minimax(Position(rules));
    expect_minimax(Position::set_up(rules, "0,8,1/2,0,5 3-1 n"));
    expect_minimax(Position::set_up(rules.with("pits", "8"), "0,0,0,1,0,2,0,3/1,0,0,0,0,0,1,1 0-2 s"));
  }
  expect_minimax(Position::set_up(RuleSet::parse("mankalah"), "0,0,0,3,0,2,2/1,0,2,0,0,1,1 0-0 n"));
  expect_minimax(Position::set_up(RuleSet::parse("kalah-home:pits=2"), "1,35/0,2 0-0 s"));
  expect_minimax(Position::set_up(RuleSet::parse("kalah:pits=2"), "1,5/3,2 300-290 s"));
}

TEST_CASE("Po Sharam's table is what plain induction gives, under every option") {
  std::vector<RuleSet> rule_sets = variants_of(RuleSet::parse("sharam:balls=2"));
  rule_sets.push_back(RuleSet::parse("sharam:balls=3,jumps=chain,goal=filled"));
  for (const RuleSet& rules : rule_sets) {
    std::vector<Position> all;
    const auto expected = decide_plainly(rules, all);
    const auto solver = Solver::create(rules, {});
    const auto agrees = [&](const Position& position) {
      const Value value = solver->solve(position, Side::south, kNoHurry);
      const Result result = value.low == 0 ? Result::unfinished : win_for(value.low > 0 ? Side::south : Side::north);
      return expected.at(position.text()) == std::pair(result, value.plies);
    };
    INFO(rules.name());
    CHECK(std::all_of(all.begin(), all.end(), agrees));
  }
}
