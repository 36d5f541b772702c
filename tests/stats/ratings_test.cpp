#include "pitlog/stats/ratings.h"

#include <array>
#include <cmath>
#include <map>

#include "pitlog/support/random.h"
#include "support/catch.h"

using namespace pitlog;

namespace {

Pairings club(std::size_t players) {
  Pairings pairings{{}, {RuleSet()}, {}};
  for (std::size_t i = 0; i < players; ++i) pairings.players.emplace_back(1, static_cast<char>('a' + i));
  return pairings;
}

// The same results for `a` on each side, so that the first-move term is zero.
void add_match(Pairings& pairings, std::uint32_t a, std::uint32_t b, std::uint32_t wins, std::uint32_t draws,
               std::uint32_t losses) {
  pairings.all.push_back({0, a, b, {wins, draws, losses}});
  pairings.all.push_back({0, b, a, {losses, draws, wins}});
}

bool near(double a, double b, double tolerance = 0.01) { return std::abs(a - b) < tolerance; }

}  // namespace

TEST_CASE("two players are 400 log10 of the odds apart") {
  Pairings pairings = club(3);
  add_match(pairings, 0, 1, 30, 0, 10);
  add_match(pairings, 1, 2, 50, 20, 30);
  const Ratings ratings = rate(pairings, Anchor{"b", 0});
  CHECK(near(ratings.players[0].elo.value(), 400 * std::log10(3.0)));
  CHECK(near(ratings.players[1].high().value(), 0));
  CHECK(near(ratings.players[2].elo.value(), -400 * std::log10(1.5)));

  pairings.all.resize(2);
  const Rating first = rate(pairings, Anchor{"b", 0}).players[0];
  const double error = 400 / std::log(10.0) / std::sqrt(80 * 0.75 * 0.25);
  CHECK(near(first.high().value() - first.elo.value(), 1.96 * error));
  CHECK(near(*first.stronger_than_next, 0.99999, 0.00001));  // 4.25 standard errors
}

TEST_CASE("moving first is not taken for strength") {
  Pairings pairings = club(2);
  pairings.all = {{0, 0, 1, {90'000, 0, 30'000}}, {0, 1, 0, {30'000, 0, 10'000}}};
  const Ratings ratings = rate(pairings, std::nullopt);
  CHECK(near(ratings.players[0].elo.value(), 1500, 0.1));
  CHECK(near(ratings.first_move[0].second.value, 400 * std::log10(3.0), 0.1));
}

TEST_CASE("perfect scores get no rating, and strangers are rated apart") {
  Pairings pairings = club(6);
  add_match(pairings, 0, 1, 5, 0, 0);
  add_match(pairings, 1, 2, 2, 0, 2);
  add_match(pairings, 2, 3, 5, 0, 0);
  add_match(pairings, 4, 5, 1, 1, 1);
  const Ratings ratings = rate(pairings, std::nullopt);
  std::map<std::string, Rating> by_name;
  for (const Rating& player : ratings.players) by_name.emplace(player.name, player);
  CHECK(ratings.groups == 2);
  CHECK(by_name.at("a").flag == "only wins");
  CHECK(by_name.at("d").flag == "only losses");
  CHECK_FALSE(by_name.at("a").elo);
  CHECK_FALSE(by_name.at("d").elo);
  for (const char* name : {"b", "c", "e", "f"}) CHECK(near(by_name.at(name).elo.value(), 1500));
  CHECK(by_name.at("b").group != by_name.at("e").group);
}

TEST_CASE("known strengths are recovered, and 95% of the intervals hold them") {
  const std::array<double, 6> strengths{1300, 1400, 1470, 1530, 1600, 1700};
  Random random(8);
  int covered = 0;
  double bias = 0;
  for (int season = 0; season < 500; ++season) {
    Pairings pairings = club(strengths.size());
    for (int game = 0; game < 600; ++game) {
      const auto south = static_cast<std::uint32_t>(random.below(6));
      const auto north = static_cast<std::uint32_t>((south + 1 + random.below(5)) % 6);
      const double expected = 1 / (1 + std::pow(10, (strengths.at(north) - strengths.at(south) - 50) / 400));
      const double drawn = 1.6 * expected * (1 - expected);
      const double luck = random.unit();
      pairings.all.push_back({0, south, north, {}});
      pairings.all.back().tally.add(luck < drawn                  ? Result::draw
                                    : luck < expected + drawn / 2 ? Result::south_wins
                                                                  : Result::north_wins);
    }
    for (const Rating& player : rate(pairings, std::nullopt).players) {
      const double truth = strengths.at(player.name[0] - 'a');
      covered += player.low().value() < truth && truth < player.high().value() ? 1 : 0;
      if (player.name == "f") bias += (player.elo.value() - truth) / 500;
    }
  }
  CHECK(near(covered / 3000.0, 0.95, 0.015));
  CHECK(near(bias, 0, 5));
}

// Along a chain each gap is known by its own match alone, so the variances of the gaps add up.
TEST_CASE("a chain of more players than a matrix could hold is rated, with the intervals that are asked for") {
  constexpr std::uint32_t kPlayers = kMostPlayersForAllIntervals + 100;
  Pairings pairings{{}, {RuleSet()}, {}};
  for (std::uint32_t i = 0; i < kPlayers; ++i) pairings.players.push_back(std::to_string(i));
  for (std::uint32_t i = 1; i < kPlayers; ++i) add_match(pairings, i - 1, i, 3000, 0, 1000);
  const Ratings ratings = rate(pairings, Anchor{"0", 0}, {.player = "9"});
  REQUIRE(ratings.players.size() == kPlayers);
  CHECK(near(*ratings.players.back().elo, -400 * std::log10(3.0) * (kPlayers - 1), 1));
  CHECK(near(*ratings.players[9].reach, 1.96 * 400 / std::log(10.0) * std::sqrt(9 / (8000 * 0.75 * 0.25))));
  CHECK_FALSE(ratings.players[8].reach);
}

TEST_CASE("an interval on demand is the one that the whole inverse gives") {
  Random random(3);
  Pairings pairings{{}, {RuleSet()}, {}};
  for (int i = 0; i < 300; ++i) pairings.players.push_back(std::to_string(i));
  for (std::uint32_t game = 0; game < 9000; ++game) {
    const auto south = static_cast<std::uint32_t>(random.below(290));
    pairings.all.push_back({0, south, south + 1 + game % 10, {}});
    pairings.all.back().tally.add(static_cast<Result>(1 + random.below(3)));
  }
  const Ratings all = rate(pairings, std::nullopt);
  const Ratings few = rate(pairings, std::nullopt, {.first = 3});
  for (std::size_t i = 0; i < 3; ++i) CHECK(near(*few.players[i].reach, *all.players[i].reach, 0.001));
  CHECK(near(*few.players[0].stronger_than_next, *all.players[0].stronger_than_next, 0.0001));
  CHECK_FALSE(few.players[3].reach);
}
