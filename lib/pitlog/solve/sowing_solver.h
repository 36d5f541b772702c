// Estimates, and proofs where time allows, by deepening a SowingSearch a ply at a time.
#pragma once

#include <cassert>
#include <cmath>

#include "pitlog/rules/dispatch.h"
#include "pitlog/solve/solver.h"
#include "pitlog/solve/sowing_search.h"

namespace pitlog {

template <class B>
class SowingSolver final : public Solver {
 public:
  /// `net` may be null. With more than `seeds_within_reach` in play, a proof gets little of the time.
  SowingSolver(const Net* net, int seeds_within_reach, const SolverLimits& limits)
      : search_(net, std::min(limits.memory, kMostTableBytes)), seeds_within_reach_(seeds_within_reach) {}

  Value solve(const Position& position, Side side, Seconds time, std::optional<int> /*guess*/) override {
    const B& board = board_of<B>(position);
    const int lead = board.score().lead(board.mover());
    const int in_play = board.over() ? 0 : sowing_net::seeds_in_play(board);
    Value value{.low = lead - in_play, .high = lead + in_play, .estimate = lead};
    const Countdown whole(time);
    if (!value.exact()) narrow(board, Countdown(time_to_prove(position, time * 0.75)), value);
    if (!value.exact()) {
      const auto [guess, depth] = deepen(board, whole);
      value.estimate = guess.value;
      value.depth = depth;
    }
    value.estimate = std::clamp(value.estimate, value.low, value.high);
    return side == board.mover() ? value : value.reversed();
  }

  std::optional<bool> reaches(const Position& position, Side side, int value, Seconds time) override {
    const B& board = board_of<B>(position);
    if (board.over()) return board.score().lead(side) >= value;
    const Countdown countdown(time_to_prove(position, time));
    for (int depth = 1; depth <= Search::kDeepest; depth = deeper(depth)) {
      for (const Side prover : {side, opponent(side)}) {
        const std::optional<int> forced = force(board, prover, prover == side ? value : 1 - value, depth, countdown);
        if (!forced) return std::nullopt;
        if (*forced >= (prover == side ? value : 1 - value)) return prover == side;
      }
    }
    return std::nullopt;
  }

  Guess estimate(const Position& position, Seconds time) override {
    return deepen(board_of<B>(position), Countdown(time)).first;
  }

  void set_history(std::span<const Position> earlier) override {
    std::vector<std::uint64_t> hashes;
    for (const Position& position : earlier) {
      if (position.score() == earlier.back().score()) hashes.push_back(position.hash());
    }
    search_.set_history(std::move(hashes));
  }

  [[nodiscard]] bool is_within_reach(const Position& position) const override {
    return sowing_net::seeds_in_play(board_of<B>(position)) <= seeds_within_reach_;
  }

 private:
  using Search = SowingSearch<B>;
  static constexpr std::uint64_t kMostTableBytes = std::uint64_t{128} << 20;

  static int deeper(int depth) { return depth + 1 + depth / 8; }

  [[nodiscard]] Seconds time_to_prove(const Position& position, Seconds time) const {
    return is_within_reach(position) ? time : time / 10;
  }

  // What `prover` is sure of within `depth`, if that is `wanted` or more; otherwise less. Nothing if time runs out.
  std::optional<int> force(const B& board, Side prover, int wanted, int depth, const Countdown& time) {
    const int sign = prover == board.mover() ? 1 : -1;
    const int alpha = sign * kSeedParts * wanted - (sign > 0 ? 1 : 0);
    const auto found = search_.run(board, prover, depth, alpha, alpha + 1, time);
    return found ? std::optional(sign * found->value / kSeedParts) : std::nullopt;
  }

  // At each depth, each side raises what it is sure of for as long as it can. `value` is the mover's.
  void narrow(const B& board, const Countdown& time, Value& value) {
    for (int depth = 1; depth <= Search::kDeepest && !value.exact(); depth = deeper(depth)) {
      for (const Side prover : {board.mover(), opponent(board.mover())}) {
        const int sign = prover == board.mover() ? 1 : -1;
        int& bound = prover == board.mover() ? value.low : value.high;
        while (!value.exact()) {
          const std::optional<int> forced = force(board, prover, sign * bound + 1, depth, time);
          if (!forced) return;
          if (*forced <= sign * bound) break;
          bound = sign * *forced;
          assert(value.low <= value.high);
        }
      }
    }
  }

  // The guess of the deepest search that ends in time, and that depth.
  std::pair<Guess, int> deepen(const B& board, const Countdown& time) {
    constexpr int kDeepestEstimate = 80;
    std::pair<Guess, int> deepest;
    for (int depth = 1; depth <= kDeepestEstimate; ++depth) {
      const auto found = search_.run(board, std::nullopt, depth, -Search::kInfinity, Search::kInfinity, time);
      if (!found) break;
      deepest = {{static_cast<int>(std::lround(static_cast<double>(found->value) / kSeedParts)), found->move}, depth};
      if (time.left() == Seconds::zero()) break;
    }
    return deepest;
  }

  Search search_;
  int seeds_within_reach_;
};

}  // namespace pitlog
