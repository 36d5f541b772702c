// Newton's method on the log likelihood, which is concave. Its second derivative, the information, is the Laplacian of
// the graph of meetings, each weighted by games * p * (1 - p), with a row more for each first-move term. That matrix is
// never formed: conjugate gradients need only its product with a vector, which is one pass over the meetings. They take
// about ten passes where anyone may meet anyone, and more the longer the chains are that connect the players.
#include "pitlog/stats/strength_fit.h"

#include <Eigen/Dense>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "pitlog/support/error.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr std::uint32_t kNoLabel = UINT32_MAX;
constexpr std::size_t kMeetingsInPart = 250'000;  // fewer are not worth a thread

// For each player, those whom they took points from; or reversed, those whom they gave some.
class PointsGraph {
 public:
  PointsGraph(const std::vector<Meeting>& meetings, std::size_t players, bool is_reversed) : starts_(players + 2) {
    const auto for_each_arrow = [&](auto visit) {
      for (const Meeting& meeting : meetings) {
        const bool south_scored = meeting.wins + meeting.draws > 0;
        const bool north_scored = meeting.wins < meeting.games;
        if (is_reversed ? north_scored : south_scored) visit(meeting.south, meeting.north);
        if (is_reversed ? south_scored : north_scored) visit(meeting.north, meeting.south);
      }
    };
    // The counts stand two places on. So filling moves each start from one place on to the end of its row, which is
    // the start of the next.
    for_each_arrow([&](std::uint32_t from, std::uint32_t /*to*/) { ++starts_[from + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    targets_.resize(starts_.back());
    for_each_arrow([&](std::uint32_t from, std::uint32_t to) { targets_[starts_[from + 1]++] = to; });
  }

  // A depth-first search that labels the players who have no label yet, and lists them in `done` as it leaves them.
  void label_reachable(std::uint32_t first, std::vector<std::uint32_t>& labels,
                       std::vector<std::uint32_t>& done) const {
    if (labels[first] != kNoLabel) return;
    labels[first] = first;
    std::vector<std::pair<std::uint32_t, std::size_t>> path{{first, starts_[first]}};  // each with its next arrow
    while (!path.empty()) {
      const auto [player, arrow] = path.back();
      ++path.back().second;
      if (arrow == starts_[player + 1]) {
        done.push_back(player);
        path.pop_back();
      } else if (const std::uint32_t other = targets_[arrow]; labels[other] == kNoLabel) {
        labels[other] = first;
        path.emplace_back(other, starts_[other]);
      }
    }
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> targets_;
};

}  // namespace

// Kosaraju's two passes.
std::vector<std::uint32_t> groups_of(const std::vector<Meeting>& meetings, std::size_t players) {
  std::array<std::optional<PointsGraph>, 2> graphs;
  for_each_parallel(meetings.size() < kMeetingsInPart ? 1 : thread_count(0), 2,
                    [&](std::size_t way) { graphs.at(way).emplace(meetings, players, way == 1); });
  std::vector<std::uint32_t> labels(players, kNoLabel);
  std::vector<std::uint32_t> order;
  for (std::uint32_t player = 0; player < players; ++player) graphs[0]->label_reachable(player, labels, order);

  labels.assign(players, kNoLabel);
  std::vector<std::uint32_t> unused;
  std::ranges::reverse(order);
  for (const std::uint32_t player : order) graphs[1]->label_reachable(player, labels, unused);
  return labels;
}

class StrengthFit::Work {
 public:
  using Vector = Eigen::VectorXd;

  Work(const std::vector<Meeting>& meetings, const std::vector<std::uint32_t>& groups, std::size_t unknowns,
       double spread)
      : values(Vector::Zero(static_cast<Eigen::Index>(unknowns))),
        meetings_(meetings),
        groups_(groups),
        players_(std::ssize(groups)),
        prior_(1 / (spread * spread)),
        group_sizes_(groups.size()),
        weights_(meetings.size()) {
    for (const std::uint32_t group : groups) ++group_sizes_[group];
    maximise();
  }

  void invert() {
    Eigen::MatrixXd information = Eigen::MatrixXd::Zero(values.size(), values.size());
    for (std::size_t i = 0; i < meetings_.size(); ++i) {
      const std::array<std::pair<std::uint32_t, double>, 3> terms{
          {{meetings_[i].south, 1}, {meetings_[i].north, -1}, {meetings_[i].first_move, 1}}};
      for (const auto& [row, sign] : terms) {
        for (const auto& [column, other_sign] : terms) information(row, column) += sign * other_sign * weights_[i];
      }
    }
    // Only differences count, so one player of each group is held still.
    for (Eigen::Index i = 0; i < players_; ++i) information(i, i) += groups_[i] == i ? 1 : 0;
    for (Eigen::Index i = players_; i < values.size(); ++i) information(i, i) += prior_;
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> in_place(information);
    if (in_place.info() != Eigen::Success) refuse();

    // The inverse is lower triangular too, so each band of its columns needs only the corner from there on.
    constexpr Eigen::Index kBand = 128;
    const Eigen::Index size = values.size();
    inverse_root_ = Eigen::MatrixXd::Identity(size, size);
    for_each_parallel(size > 4 * kBand ? thread_count(0) : 1, (size + kBand - 1) / kBand, [&](std::size_t band) {
      throw_if_interrupted();
      const Eigen::Index first = static_cast<Eigen::Index>(band) * kBand;
      const Eigen::Index rest = size - first;
      information.bottomRightCorner(rest, rest)
          .triangularView<Eigen::Lower>()
          .solveInPlace(inverse_root_.block(first, first, rest, std::min(kBand, rest)));
    });
    for (Eigen::Index i = 0; i < players_; ++i) {
      Vector& mean = mean_columns_.try_emplace(groups_[i], Vector::Zero(size)).first->second;
      mean += inverse_root_.col(i) / group_sizes_[groups_[i]];
    }
  }

  // If the information is L L', the variance of a combination w of the unknowns is the squared length of L^-1 w.
  [[nodiscard]] double variance(const Contrast& contrast) const {
    constexpr double kTolerance = 1e-5;  // the error of the variance is about its square
    const auto unknown = static_cast<Eigen::Index>(contrast.unknown);
    const auto other = static_cast<Eigen::Index>(contrast.other.value_or(0));
    if (inverse_root_.size() > 0) {
      Vector root = inverse_root_.col(unknown);
      if (contrast.other) root -= inverse_root_.col(other);
      if (!contrast.other && unknown < players_) root -= mean_columns_.at(groups_[unknown]);
      return dispersion * root.squaredNorm();
    }
    Vector combination = Vector::Unit(values.size(), unknown);
    if (contrast.other) combination(other) -= 1;
    centre(combination);
    return dispersion * combination.dot(solve(combination, kTolerance));
  }

  Vector values;
  Vector diagonal;  // of the information
  double dispersion = 1;

 private:
  [[noreturn]] static void refuse() { throw Error(say("these results are too one-sided to be rated")); }

  static double lead_in(const Meeting& meeting, const Vector& strengths) {
    return strengths(meeting.south) - strengths(meeting.north) + strengths(meeting.first_move);
  }

  void maximise() {
    constexpr int kMostSteps = 200;
    constexpr double kNegligibleStep = 1e-7;
    constexpr double kRoughly = 0.03;
    double tolerance = kRoughly;
    for (int round = 0; round < kMostSteps; ++round) {
      const Vector step = solve(slope(), tolerance);
      // No meeting's log odds move by more than 1, so that it cannot overshoot.
      double largest = 0;
      for (const Meeting& meeting : meetings_) largest = std::max(largest, std::abs(lead_in(meeting, step)));
      values += step / std::max(1.0, largest);
      // What is left is about the square of this step, and what the solution was off by.
      if (largest * (largest + tolerance) < kNegligibleStep) return centre(values);
      tolerance = std::clamp(largest * largest, kNegligibleStep, kRoughly);
    }
    refuse();
  }

  // Calls `add` with each meeting's number and a sum, and returns the sum. Its parts are fixed, so its rounding does
  // not depend on the threads.
  template <class Sum, class Add>
  [[nodiscard]] Sum sum_over_meetings(const Sum& zero, Add add) const {
    constexpr std::size_t kMostParts = 8;
    const std::size_t parts = std::min(1 + meetings_.size() / kMeetingsInPart, kMostParts);
    std::vector<Sum> sums(parts, zero);
    for_each_parallel(parts == 1 ? 1 : thread_count(0), parts, [&](std::size_t part) {
      const std::size_t end = meetings_.size() * (part + 1) / parts;
      for (std::size_t i = meetings_.size() * part / parts; i < end; ++i) add(i, sums[part]);
    });
    for (std::size_t part = 1; part < parts; ++part) sums[0] += sums[part];
    return std::move(sums[0]);
  }

  // Of the log likelihood. It sets the information at the same values.
  Vector slope() {
    constexpr double kLeastDispersion = 0.05;
    using Sums = Eigen::Matrix<double, 2, Eigen::Dynamic>;  // the slope, and the diagonal
    const Sums sums = sum_over_meetings<Sums>(Sums::Zero(2, values.size()), [&](std::size_t i, Sums& sum) {
      const Meeting& meeting = meetings_[i];
      const double expected = 1 / (1 + std::exp(-lead_in(meeting, values)));
      const double surprise = meeting.points() - meeting.games * expected;
      weights_[i] = meeting.games * expected * (1 - expected);
      sum.col(meeting.first_move) += Eigen::Vector2d(surprise, weights_[i]);
      if (meeting.south == meeting.north) return;
      sum.col(meeting.south) += Eigen::Vector2d(surprise, weights_[i]);
      sum.col(meeting.north) += Eigen::Vector2d(-surprise, weights_[i]);
    });
    Vector slope = sums.row(0);
    diagonal = sums.row(1);

    // A draw takes a quarter from the variance of the points. The 1 keeps a few draws from promising too much.
    const Eigen::Index terms = values.size() - players_;
    dispersion = std::max(kLeastDispersion, 1 - draws_ / 4 / (diagonal.tail(terms).sum() + 1));
    // A prior holds each first-move term near zero.
    slope.tail(terms) -= prior_ * values.tail(terms);
    diagonal.tail(terms).array() += prior_;
    centre(slope);
    return slope;
  }

  [[nodiscard]] Vector information_times(const Vector& vector) const {
    Vector product = sum_over_meetings<Vector>(Vector::Zero(vector.size()), [&](std::size_t i, Vector& sum) {
      const Meeting& meeting = meetings_[i];
      const double pull = weights_[i] * lead_in(meeting, vector);
      sum(meeting.south) += pull;
      sum(meeting.north) -= pull;
      sum(meeting.first_move) += pull;
    });
    const Eigen::Index terms = values.size() - players_;
    product.tail(terms) += prior_ * vector.tail(terms);
    return product;
  }

  // Takes each group's average from its players.
  void centre(Vector& vector) const {
    Vector sums = Vector::Zero(players_);
    for (Eigen::Index i = 0; i < players_; ++i) sums(groups_[i]) += vector(i);
    for (Eigen::Index i = 0; i < players_; ++i) vector(i) -= sums(groups_[i]) / group_sizes_[groups_[i]];
  }

  // Conjugate gradients, scaled by the diagonal. The information says nothing of a group's average, so `residual` must
  // be centred. It stops when that has shrunk by `tolerance`.
  [[nodiscard]] Vector solve(Vector residual, double tolerance) const {
    constexpr double kRoundingNoise = 1e-22;
    const Vector scale = (diagonal.array() > 0).select(diagonal.cwiseInverse(), 0);
    Vector solution = Vector::Zero(residual.size());
    Vector direction = scale.cwiseProduct(residual);
    double size = residual.dot(direction);
    const double small_enough = std::max(size * tolerance * tolerance, kRoundingNoise);
    // With exact sums it would end within as many steps as there are unknowns.
    for (Eigen::Index steps_left = 100 + 20 * residual.size(); size > small_enough; --steps_left) {
      throw_if_interrupted();
      if (steps_left == 0) refuse();
      const Vector change = information_times(direction);
      const double length = size / direction.dot(change);
      solution += length * direction;
      residual -= length * change;
      const Vector scaled = scale.cwiseProduct(residual);
      const double earlier = std::exchange(size, residual.dot(scaled));
      direction = scaled + size / earlier * direction;
    }
    return solution;
  }

  const std::vector<Meeting>& meetings_;
  const std::vector<std::uint32_t>& groups_;
  Eigen::Index players_;
  double prior_;
  double draws_ = std::accumulate(meetings_.begin(), meetings_.end(), 0.0,
                                  [](double sum, const Meeting& each) { return sum + each.draws; });
  std::vector<double> group_sizes_;  // by label
  std::vector<double> weights_;      // by meeting
  // After `invert`: L^-1, and the mean of its columns in each group.
  Eigen::MatrixXd inverse_root_;
  std::map<std::uint32_t, Vector> mean_columns_;
};

StrengthFit::StrengthFit(const std::vector<Meeting>& meetings, const std::vector<std::uint32_t>& groups,
                         std::size_t unknowns, double first_move_spread)
    : work_(std::make_unique<Work>(meetings, groups, unknowns, first_move_spread)) {}

StrengthFit::~StrengthFit() = default;

double StrengthFit::value(const Contrast& contrast) const {
  const auto at = [&](std::size_t unknown) { return work_->values(static_cast<Eigen::Index>(unknown)); };
  return at(contrast.unknown) - (contrast.other ? at(*contrast.other) : 0);
}

double StrengthFit::variance_by_own_games(std::size_t player) const {
  return work_->dispersion / work_->diagonal(static_cast<Eigen::Index>(player));
}

void StrengthFit::invert() { work_->invert(); }

double StrengthFit::variance(const Contrast& contrast) const { return work_->variance(contrast); }

}  // namespace pitlog
