#include "pitlog/stats/sprt.h"

#include <algorithm>
#include <cmath>

#include "pitlog/support/error.h"
#include "pitlog/support/random.h"
#include "support/catch.h"

using namespace pitlog;

namespace {

// The share of simulated matches in which H1 is accepted. An opening favours one side in both of its games.
double accepted(const Sprt& test, double elo, double imbalance) {
  constexpr int kMatches = 1000;
  Random random(9);
  const double score = 1 / (1 + std::pow(10, -elo / 400));
  int count = 0;
  for (int match = 0; match < kMatches; ++match) {
    HalfPoints pairs{};
    std::optional<bool> verdict;
    while (!verdict) {
      const double bias = imbalance * random.unit();
      int points = 0;
      for (const double expected : {score + bias, score - bias}) {
        const double luck = random.unit();
        points += luck < 0.1 ? 1 : luck < expected + 0.05 ? 2 : 0;
      }
      ++pairs.at(points);
      verdict = test.verdict(pairs);
    }
    count += *verdict ? 1 : 0;
  }
  return static_cast<double>(count) / kMatches;
}

}  // namespace

TEST_CASE("the test's error rates hold") {
  // A thousand matches measure a rate of 5% to within 2.1 points, and one of 10% to within 2.9.
  for (const double imbalance : {0.0, 0.35}) {
    const Sprt test = Sprt::parse("0,30,0.05,0.1");
    CHECK(std::abs(accepted(test, 0, imbalance) - 0.05) < 0.021);
    CHECK(std::abs(1 - accepted(test, 30, imbalance) - 0.1) < 0.029);
  }
}

// The figures are those of fastchess's tests, in app/tests/sprt_test.cpp at its commit 74deac2. They count a pair with
// a win and a loss apart from one with two draws; here those are added up.
TEST_CASE("the ratios are those that fastchess publishes") {
  struct Published {
    const char* model;
    const char* bounds;
    HalfPoints pairs;
    double ratio;
  };
  for (const auto& [model, bounds, pairs, ratio] : {
           Published{"normalized", "0,2", {365, 16618, 36029 + 200, 16974, 390}, 2.25},
           Published{"normalized", "-1.75,0.25", {127, 4883, 10311 + 401, 5150, 104}, 3.01},
           Published{"normalized", "0,5", {0, 0, 0, 0, 5550}, 111.82},
           Published{"logistic", "0.5,2.5", {223, 9863, 20279 + 1000, 10037, 246}, -3.07},
           Published{"logistic", "0,2", {871, 26175, 55003 + 980, 26678, 821}, -4.98},
       }) {
    const double ours = Sprt::parse(bounds, model).log_likelihood_ratio(pairs);
    CAPTURE(model, bounds, ours);
    CHECK(std::abs(ours - ratio) < 0.03);  // its own tests allow a hundredth of the figure
  }
}

TEST_CASE("wins alone give the ratio of their chances") {
  // At +191 Elo the likeliest distribution wins three pairs in four outright and loses the rest; at 0, half.
  const double ratio = Sprt::parse("0,190.85").log_likelihood_ratio({0, 0, 0, 0, 1000});
  CHECK(std::abs(ratio - 1000 * std::log(0.75 / 0.5)) < 0.1);
}

TEST_CASE("any results and bounds give a ratio, which turns round with the players") {
  Random random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    HalfPoints pairs{};
    for (std::uint64_t& count : pairs) count = random.below(2) * random.below(std::size_t{1} << random.below(20));
    const auto model = trial % 2 == 0 ? Sprt::Model::logistic : Sprt::Model::normalized;
    const double high = 200 * random.unit();
    const double low = high - (200 + high) * random.unit();
    const double ratio = Sprt{model, low, high}.log_likelihood_ratio(pairs);
    CAPTURE(trial, pairs, low, high, ratio);
    REQUIRE(std::isfinite(ratio));
    std::reverse(pairs.begin(), pairs.end());
    const double mirrored = Sprt{model, -high, -low}.log_likelihood_ratio(pairs);
    REQUIRE(std::abs(ratio + mirrored) < 0.01 + 1e-4 * std::abs(ratio));
  }
}

TEST_CASE("three points in four are 191 Elo") {
  CHECK(std::abs(elo_estimate({100, 0, 300}, 2)->value - 190.85) < 0.01);
}

TEST_CASE("bounds that are no finite numbers are refused") {
  for (const char* bad : {"-5,1e999", "0,inf", "-inf,0", "0,5,nan,0.05", "0,", "0,5x"}) {
    CHECK_THROWS_AS(Sprt::parse(bad), Error);
  }
  CHECK_THROWS_AS(Sprt::parse("0,201", "normalized"), Error);
}
