// The parts of Kalah's solver, each by itself: the tablebase, the net and the search.
#include "pitlog/games/kalah/solve/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "pitlog/games/kalah/solve/solver_tables.h"
#include "pitlog/support/lanes.h"
#include "pitlog/support/random.h"
#include "support/catch.h"
#include "support/games.h"

using namespace pitlog;
using namespace pitlog::testing;

namespace {

constexpr std::array kFamiliesWithNets{"kalah", "kalah-home", "kalah-empty", "mankalah"};

// South is to move, the stores are empty, and neither row is.
Position scattered(const RuleSet& rules, int seeds, Random& random) {
  const auto pits = static_cast<std::size_t>(rules.pits());
  std::array rows{std::vector<int>(pits), std::vector<int>(pits)};
  for (int seed = 0; seed < seeds; ++seed) ++rows.at(seed < 2 ? seed : random.below(2)).at(random.below(pits));
  return Position::set_up(rules, fmt::format("{}/{} 0-0 s", fmt::join(rows[0], ","), fmt::join(rows[1], ",")));
}

std::unique_ptr<KalahNet> net_of_random_weights(const RuleSet& rules, Random& random) {
  std::vector<std::uint64_t> words(sizeof(KalahNet) / sizeof(std::uint64_t));
  for (std::uint64_t& word : words) word = random.next();
  auto net = std::make_unique<KalahNet>();
  std::memcpy(net.get(), words.data(), sizeof(KalahNet));
  net->pits = rules.pits();
  return net;
}

int value_proved_with(const KalahNet* net, const Position& position) {
  const KalahPosition& board = *position.kalah();
  TranspositionTable transpositions(std::size_t{1} << 20);
  SearchContext context;
  context.transpositions = &transpositions;
  context.net = net;
  KalahSearch search(PackedBoard(position.rules()), context);
  const int seeds = seeds_in_play(board);
  int value = -seeds;
  while (search.prove(PackedBoard::node_of(board), seeds, value + 1) > value) ++value;
  return value;
}

template <class Work>
auto with_narrow_lanes(Work work) {
  const bool before = std::exchange(use_wide_lanes, false);
  auto result = work();
  use_wide_lanes = before;
  return result;
}

void expect_minimax_in_tablebase(const Tablebase& tablebase, const RuleSet& rules, int positions) {
  Random random(3);
  std::map<std::string, int> known;
  for (int i = 0; i < positions; ++i) {
    const Position position = scattered(rules, 2 + i % (tablebase.seeds() - 1), random);
    INFO(rules.name() << " at " << position.text());
    REQUIRE(*tablebase.entry(PackedBoard::node_of(*position.kalah())) == minimax(position, known));
  }
}

}  // namespace

TEST_CASE("The tablebase has the values of plain minimax, in lanes of either width") {
  for (const char* name : {"kalah:pits=3", "kalah-home:pits=2", "kalah-empty:pits=3,end=mover,leftover=finisher",
                           "kalah-home:pits=3,leftover=none", "kalah:pits=1,capture=none"}) {
    const RuleSet rules = RuleSet::parse(name);
    const auto build = [&] { return Tablebase(rules, 11, 11); };
    expect_minimax_in_tablebase(build(), rules, 200);
    expect_minimax_in_tablebase(with_narrow_lanes(build), rules, 200);
  }
}

TEST_CASE("Levels that were built on threads are as right when they come from the cache") {
  const RuleSet rules = RuleSet::parse("kalah-home:pits=7");
  expect_minimax_in_tablebase(Tablebase(rules, 8, 8), rules, 14);
  const Tablebase loaded(rules, 7, 8);
  REQUIRE(loaded.seeds() == 8);
  expect_minimax_in_tablebase(loaded, rules, 14);
}

TEST_CASE("Proved values are the same with the built-in net, with random weights and with no net") {
  Random random(5);
  for (const char* family : kFamiliesWithNets) {
    const RuleSet rules = RuleSet::parse(family).with("pie", "off");
    const auto nonsense = net_of_random_weights(rules, random);
    REQUIRE(KalahNet::of(rules) != nullptr);
    for (int seeds = 15; seeds <= 20; ++seeds) {
      const Position position = scattered(rules, seeds, random);
      INFO(family << " at " << position.text());
      const int with_no_net = value_proved_with(nullptr, position);
      CHECK(value_proved_with(KalahNet::of(rules), position) == with_no_net);
      CHECK(value_proved_with(nonsense.get(), position) == with_no_net);
    }
  }
  // Irving, Donkers and Uiterwijk (2000)
  const RuleSet two_seeds = RuleSet::parse("kalah-empty:seeds=2");
  CHECK(value_proved_with(net_of_random_weights(two_seeds, random).get(), Position(two_seeds)) == 10);
}

TEST_CASE("A net guesses the same in lanes of either width") {
  Random random(6);
  for (const char* family : kFamiliesWithNets) {
    const RuleSet rules = RuleSet::parse(family).with("pie", "off");
    for (int seeds = 2; seeds <= 72; ++seeds) {
      const auto node = PackedBoard::node_of(*scattered(rules, seeds, random).kalah());
      const auto guess = [&] { return KalahNet::of(rules)->guess(node, seeds); };
      REQUIRE(with_narrow_lanes(guess) == guess());
    }
  }
}

TEST_CASE("The net of kalah-empty is near the published values of the starts") {
  for (const auto& [seeds, published] : {std::pair{4, 10}, {5, 12}, {6, 2}}) {
    const RuleSet rules = RuleSet::parse("kalah-empty").with("seeds", std::to_string(seeds));
    const int parts = KalahNet::of(rules)->guess(PackedBoard::node_of(KalahPosition(rules)), 12 * seeds);
    CHECK(std::abs(parts - published * kSeedParts) <= 4 * kSeedParts);
  }
}

TEST_CASE("the ranks of nodes are all the numbers below their count") {
  // Six pits with at most nine seeds in all: C(15, 6) nodes.
  std::set<std::uint64_t> ranks;
  const std::function<void(NodeRank, int, int)> fill = [&](NodeRank rank, int pits, int seeds) {
    if (pits == 0) ranks.insert(rank.key() ^ NodeRank().key());
    for (int here = 0; pits > 0 && here <= seeds; ++here) {
      NodeRank next = rank;
      next.add(here);
      fill(next, pits - 1, seeds - here);
    }
  };
  fill({}, 6, 9);
  CHECK(ranks.size() == 5005);
  CHECK(*ranks.rbegin() == 5004);

  NodeRank huge;
  for (int pit = 0; pit < 24; ++pit) huge.add(20);
  CHECK(huge.key() == kNoKey);
}
