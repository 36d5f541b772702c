#include "pitlog/stats/pairing_systems.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <optional>

#include "pitlog/stats/matching/cheapest_matching.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// Games as South, less those as North.
int side_balance(const Competitor& competitor) {
  return static_cast<int>(2 * std::ranges::count(competitor.sides, Side::south) - std::ssize(competitor.sides));
}

// What it costs to give `side` to `competitor`.
struct SideCost {
  int breaches = 0;  // of the limit of two more games on one side
  int wishes = 0;    // for even sides, and for a change of side
};

SideCost cost_of_side(const Competitor& competitor, Side side) {
  const int excess = side == Side::south ? side_balance(competitor) : -side_balance(competitor);
  const auto last_other = std::find(competitor.sides.rbegin(), competitor.sides.rend(), opponent(side));
  const int in_a_row = static_cast<int>(last_other - competitor.sides.rbegin());
  const int for_balance = 2 * std::clamp(excess, 0, 2);
  return {excess >= 2 ? 1 : 0, for_balance + (in_a_row >= 2 ? 4 : in_a_row)};
}
constexpr int kMostWishes = 16;  // of two competitors

std::pair<int, int> cost_of_seats(const Competitor& south, const Competitor& north) {
  const SideCost first = cost_of_side(south, Side::south);
  const SideCost second = cost_of_side(north, Side::north);
  return {first.breaches + second.breaches, first.wishes + second.wishes};
}

// Where the sides are all the same to them, `one` is South on every other board.
void seat_pair(const Competitor& one, const Competitor& other, RoundPairs& pairs) {
  const auto as_given = cost_of_seats(one, other);
  const auto exchanged = cost_of_seats(other, one);
  const bool is_south = as_given == exchanged ? pairs.size() % 2 == 0 : as_given < exchanged;
  pairs.push_back(is_south ? std::array{one.name, other.name} : std::array{other.name, one.name});
}

// The costs of a Swiss round. Each aim has a unit so large that later aims cannot outweigh it, within the bounds below:
//
//   1. nobody has three more games on one side than on the other
//   2. the squares of the differences in points are least, a bye being below the lowest score
//   3. the sides are even, and change
//   4. among equal scores, the upper half meets the lower half in order
class SwissCosts {
 public:
  /// They are in the order of their ranks.
  explicit SwissCosts(const std::vector<Competitor>& competitors) : competitors_(competitors) {
    const std::int64_t pairs = std::ssize(competitors) / 2 + 1;
    for (const Competitor& each : competitors) {
      ++group_sizes_[each.half_points];
      most_games_ = std::max<std::int64_t>(most_games_, each.games);
    }
    wish_ = pairs * kWidestRankGap + 1;
    difference_ = wish_ * (pairs * kMostWishes + 1);
    breach_ = difference_ * kDifferencesInABreach;
  }

  [[nodiscard]] std::int64_t of_pair(std::size_t upper, std::size_t lower) const {
    const Competitor& one = competitors_[upper];
    const Competitor& other = competitors_[lower];
    const auto [breaches, wishes] = std::min(cost_of_seats(one, other), cost_of_seats(other, one));
    const std::int64_t best_gap = one.half_points == other.half_points ? group_sizes_.at(one.half_points) / 2 : 1;
    const std::int64_t rank_gap = std::abs(static_cast<std::int64_t>(lower - upper) - best_gap);
    return breaches * breach_ + squared(one.half_points - other.half_points) * difference_ + wishes * wish_ +
           std::min(rank_gap, kWidestRankGap);
  }

  // One who has missed a round gets it only if nobody else can.
  [[nodiscard]] std::int64_t of_bye(std::size_t rank) const {
    const Competitor& competitor = competitors_[rank];
    const bool has_sat_out = competitor.games < most_games_;
    const auto from_last = static_cast<std::int64_t>(competitors_.size() - 1 - rank);
    return (has_sat_out ? breach_ : 0) +
           squared(competitor.half_points - competitors_.back().half_points + 2) * difference_ +
           std::min(from_last, kWidestRankGap);
  }

 private:
  // These keep the costs of a thousand players within 64 bits. Gaps beyond them count as equal.
  static constexpr std::int64_t kWidestRankGap = 100;
  static constexpr int kWidestDifference = 40;
  static constexpr std::int64_t kDifferencesInABreach = 100'000;

  static std::int64_t squared(int half_points) {
    const std::int64_t bounded = std::min(half_points, kWidestDifference);
    return bounded * bounded;
  }

  const std::vector<Competitor>& competitors_;
  std::map<int, std::int64_t> group_sizes_;  // by their half points
  std::int64_t most_games_ = 0;
  std::int64_t wish_;
  std::int64_t difference_;
  std::int64_t breach_;
};

// Each two who have not met. `cost_of` gets their places.
std::vector<CostedPair> new_pairs(const std::vector<Competitor>& competitors,
                                  const std::function<std::int64_t(std::size_t, std::size_t)>& cost_of) {
  std::vector<CostedPair> possible;
  for (std::size_t one = 0; one < competitors.size(); ++one) {
    for (std::size_t other = one + 1; other < competitors.size(); ++other) {
      if (!competitors[one].met.contains(competitors[other].name))
        possible.push_back({one, other, cost_of(one, other)});
    }
  }
  return possible;
}

// The seats that go round, which are as many as the rounds: the competitors if they are odd, or else one fewer.
std::size_t circle_size(const std::vector<Competitor>& competitors) { return (competitors.size() - 1) | 1; }

// Round `round` of the circle method, unless it has a rematch. One seat is fixed, and is empty if the competitors are
// odd. The others stand in a circle: the fixed seat meets seat `round`, and the seats k to either side of that meet
// each other. Giving South by the parity of k and of the round makes everyone's sides alternate, but for one break at
// most.
std::optional<RoundPairs> round_of_circle(const std::vector<Competitor>& competitors, std::size_t round) {
  const std::size_t circle = circle_size(competitors);
  RoundPairs pairs;
  const auto add = [&](const Competitor& one, const Competitor& other, bool is_south) {
    pairs.push_back(is_south ? std::array{one.name, other.name} : std::array{other.name, one.name});
    return !one.met.contains(other.name);
  };
  for (std::size_t k = 1; 2 * k < circle; ++k) {
    if (!add(competitors[(round + k) % circle], competitors[(round + circle - k) % circle], k % 2 == 1))
      return std::nullopt;
  }
  if (circle == competitors.size()) {
    pairs.push_back({competitors[round].name, ""});
  } else if (!add(competitors[round], competitors.back(), round % 2 == 0)) {
    return std::nullopt;
  }
  return pairs;
}

}  // namespace

RoundPairs pair_swiss(std::vector<Competitor> competitors) {
  std::ranges::stable_sort(competitors, std::greater(), &Competitor::half_points);
  const SwissCosts costs(competitors);
  std::vector<CostedPair> possible = new_pairs(competitors, std::bind_front(&SwissCosts::of_pair, &costs));
  const std::size_t bye = competitors.size();
  for (std::size_t rank = 0; rank < competitors.size() && competitors.size() % 2 == 1; ++rank) {
    if (!competitors[rank].had_bye) possible.push_back({rank, bye, costs.of_bye(rank)});
  }
  const std::vector<CostedPair> chosen = cheapest_matching(competitors.size() + 1, possible);
  if (2 * chosen.size() < competitors.size()) {
    throw Error(
        say("another Swiss round would take a rematch or a second bye; a round robin pairs those who have not met"));
  }
  RoundPairs pairs;
  for (const auto& [one, other, cost] : chosen) {
    if (other == bye) {
      pairs.push_back({competitors[one].name, ""});
    } else {
      seat_pair(competitors[one], competitors[other], pairs);
    }
  }
  return pairs;
}

RoundPairs pair_round_robin(std::vector<Competitor> competitors) {
  std::ranges::sort(competitors, {}, &Competitor::name);
  for (std::size_t round = 0; round < circle_size(competitors); ++round) {
    if (const std::optional<RoundPairs> pairs = round_of_circle(competitors, round)) return *pairs;
  }
  // The players have changed, or were paired in another way. Those with the fewest games play first.
  const auto games_so_far = [&](std::size_t one, std::size_t other) {
    return competitors[one].games + competitors[other].games;
  };
  RoundPairs pairs;
  for (const auto& [one, other, cost] : cheapest_matching(competitors.size(), new_pairs(competitors, games_so_far))) {
    seat_pair(competitors[one], competitors[other], pairs);
  }
  if (pairs.empty()) throw Error(say("everyone has met everyone, so the round robin is over"));
  return pairs;
}

}  // namespace pitlog
