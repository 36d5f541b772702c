#include "pitlog/stats/sprt.h"

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>
#include <numbers>
#include <numeric>

#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// Beyond this, the search for a distribution with such a lead need not find one.
constexpr int kMostNormalizedElo = 200;

// Elo's scale: a player who is 400 points stronger scores ten times as much.
double score_at(double elo) {
  constexpr double kLeast = 1e-9;  // no lead makes a result impossible
  return std::clamp(1 / (1 + std::pow(10, -elo / 400)), kLeast, 1 - kLeast);
}

double elo_at(double score) {
  score = std::clamp(score, 0.0, 1.0);
  return 400 * (std::log10(score) - std::log10(1 - score));
}

struct Moments {
  double count = 0;
  double mean = 0;
  double variance = 0;
};

// Of the scores, each from 0 to 1. The variance is as if there had been one more 0 and one more 1, so that a few equal
// results prove nothing.
Moments moments_of(const HalfPoints& counts, int most) {
  assert(most > 0 && most <= kHalfPointsInPair);
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (int points = 0; points <= most; ++points) {
    const double score = static_cast<double>(points) / most;
    const auto times = static_cast<double>(counts.at(points));
    count += times;
    sum += times * score;
    squares += times * score * score;
  }
  const double variance = (squares + 1) / (count + 2) - std::pow((sum + 1) / (count + 2), 2);
  return {count, sum / std::max(count, 1.0), variance};
}

// A number for each result of a pair, from two losses to two wins.
using ByPairResult = std::array<double, kHalfPointsInPair + 1>;
constexpr ByPairResult kPairScores{0, 0.25, 0.5, 0.75, 1};

double expected(const ByPairResult& chances, const ByPairResult& values) {
  return std::inner_product(chances.begin(), chances.end(), values.begin(), 0.0);
}

// Of all the distributions under which `values` has the mean 0, the one that makes the `seen` shares likeliest.
//
// By Lagrange's method it is seen[i] / (1 + x * values[i]) for some x. Its mean falls steadily as x goes through the
// range in which all of those are positive, so x is found by halving that range.
ByPairResult likeliest_with_no_mean(const ByPairResult& seen, const ByPairResult& values) {
  constexpr int kHalvings = 64;
  const auto [least, most] = std::ranges::minmax(values);
  assert(least < 0 && most > 0);
  double low = -1 / most;
  double high = -1 / least;
  ByPairResult chances{};
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double x = (low + high) / 2;
    for (std::size_t i = 0; i < chances.size(); ++i) chances.at(i) = seen.at(i) / (1 + x * values.at(i));
    (expected(chances, values) > 0 ? low : high) = x;
  }
  return chances;
}

ByPairResult likeliest_at_logistic_elo(const ByPairResult& seen, double elo) {
  ByPairResult surplus = kPairScores;
  for (double& score : surplus) score -= score_at(elo);
  return likeliest_with_no_mean(seen, surplus);
}

// The condition is that mean - 1/2 = lead * deviation. The deviation is no mean of anything, so it is replaced by its
// tangent at the distribution found so far, which is one, until that distribution stays put.
ByPairResult likeliest_at_normalized_elo(const ByPairResult& seen, double elo) {
  constexpr int kTangents = 10;
  constexpr double kEloInDeviation = 800 / std::numbers::ln10;  // for one game; a pair's deviation is less by root 2
  const double lead = std::numbers::sqrt2 * elo / kEloInDeviation;
  ByPairResult chances{};
  chances.fill(1.0 / chances.size());
  for (int round = 0; round < kTangents; ++round) {
    const double mean = expected(chances, kPairScores);
    ByPairResult squares = kPairScores;
    for (double& score : squares) score = (score - mean) * (score - mean);
    const double variance = expected(chances, squares);
    ByPairResult surplus{};
    for (std::size_t i = 0; i < surplus.size(); ++i) {
      const double tangent = (variance + squares.at(i)) / (2 * std::sqrt(variance));
      surplus.at(i) = kPairScores.at(i) - 0.5 - lead * tangent;
    }
    chances = likeliest_with_no_mean(seen, surplus);
  }
  return chances;
}

Sprt::Model model_named(std::string_view name) {
  for (const Sprt::Model model : {Sprt::Model::logistic, Sprt::Model::normalized}) {
    if (name == to_string(model)) return model;
  }
  throw Error(say("the test's model is logistic or normalized, not {0}", quote(name)));
}

bool parse_whole(std::string_view text, double& number) {
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc() && end == text.data() + text.size() && std::isfinite(number);
}

}  // namespace

std::optional<Estimate> elo_estimate(const HalfPoints& counts, int most) {
  const auto [count, mean, variance] = moments_of(counts, most);
  if (count == 0) return std::nullopt;
  const double reach = kZ95 * std::sqrt(variance / count);
  return Estimate{elo_at(mean), elo_at(mean - reach), elo_at(mean + reach)};
}

std::string_view to_string(Sprt::Model model) { return model == Sprt::Model::logistic ? "logistic" : "normalized"; }

Sprt Sprt::parse(std::string_view bounds, std::string_view model) {
  Sprt test{model_named(model)};
  const auto parts = split(bounds, ',');
  const std::array<double*, 4> targets{&test.elo0, &test.elo1, &test.alpha, &test.beta};
  bool are_numbers = parts.size() == 2 || parts.size() == 4;
  for (std::size_t i = 0; are_numbers && i < parts.size(); ++i) {
    are_numbers = parse_whole(trim(parts[i]), *targets.at(i));
  }
  const bool has_sound_rates = std::min(test.alpha, test.beta) > 0 && std::max(test.alpha, test.beta) < 0.5;
  if (!are_numbers || test.elo0 >= test.elo1 || !has_sound_rates) {
    throw Error(say("write the test as ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, with ELO0 the lower: 0,20"));
  }
  if (test.model == Model::normalized && std::max(-test.elo0, test.elo1) > kMostNormalizedElo) {
    throw Error(say("a bound in normalized Elo is from -{0} to {0}", kMostNormalizedElo));
  }
  return test;
}

// This is the generalized test: a hypothesis names only an Elo difference, so it is represented by the distribution of
// the five results that has that difference and explains the pairs best. The method is Michel Van den Bergh's, in "A
// practical introduction to the GSPRT" and "Comments on normalized Elo".
double Sprt::log_likelihood_ratio(const HalfPoints& pairs) const {
  constexpr double kTimesForUnseen = 1e-3;  // so that any result is possible; fastchess has the same figure
  if (pairs == HalfPoints{}) return 0;
  ByPairResult times{};
  std::ranges::transform(pairs, times.begin(),
                         [](std::uint64_t count) { return count == 0 ? kTimesForUnseen : static_cast<double>(count); });
  const double total = std::accumulate(times.begin(), times.end(), 0.0);
  ByPairResult seen = times;
  for (double& share : seen) share /= total;

  const auto likeliest_at = model == Model::logistic ? likeliest_at_logistic_elo : likeliest_at_normalized_elo;
  const ByPairResult under_h0 = likeliest_at(seen, elo0);
  const ByPairResult under_h1 = likeliest_at(seen, elo1);
  double ratio = 0;
  for (std::size_t i = 0; i < times.size(); ++i) ratio += times.at(i) * std::log(under_h1.at(i) / under_h0.at(i));
  return ratio;
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }
double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

std::optional<bool> Sprt::verdict(const HalfPoints& pairs) const {
  const double ratio = log_likelihood_ratio(pairs);
  if (ratio <= lower_bound()) return false;
  if (ratio >= upper_bound()) return true;
  return std::nullopt;
}

}  // namespace pitlog
