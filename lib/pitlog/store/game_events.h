// What only a replay shows of games.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "pitlog/rules/shape.h"

namespace pitlog {

/// How many times each value occurs.
using Histogram = std::map<int, std::uint64_t>;

/// Sums over many games.
struct Events {
  std::uint64_t captures = 0;
  std::uint64_t seeds_captured = 0;
  std::uint64_t extra_moves = 0;
  std::uint64_t swaps = 0;
  std::uint64_t jumps = 0;
  std::uint64_t passes = 0;
  Histogram chains;  ///< plies in a row by one side, where more than one

  static constexpr std::array kCounts{&Events::captures, &Events::seeds_captured, &Events::extra_moves,
                                      &Events::swaps,    &Events::jumps,          &Events::passes};

  Events& operator+=(const Events& other);
  friend bool operator==(const Events&, const Events&) = default;
};

/// The most of something in a game, and the first ply that had so much.
struct Peak {
  int size = 0;
  int ply = 0;
};

struct Peaks {
  Peak capture;   ///< seeds taken, the last one sown included
  Peak chain;     ///< plies in a row by one side. Its ply is the first of them
  Peak comeback;  ///< how far the winner's store was behind, after that ply
  /// Fewer than the game has if one is not legal. The rest then means nothing.
  std::size_t legal_plies = 0;
};

/// By Side.
using Sides = std::array<bool, 2>;
constexpr Sides kBothSides{true, true};

/// Only what these sides did. The moves are legal.
Peaks peaks_of(Sides sides, const FastestBoard& start, std::span<const Move> moves, Result result);

class Replayer {
 public:
  /// Adds the game to `events`.
  Peaks replay(const FastestBoard& start, std::span<const Move> moves, Result result);
  [[nodiscard]] Events events() const;

 private:
  template <Playable P>
  Peaks replay_from(P position, std::span<const Move> moves, Result result);

  Events events_;                     // but for the chains
  std::vector<std::uint64_t> turns_;  // by their plies. The first item takes the plies that end none
};

/// The first ply after which the game has `shape`, 0 being its start. It looks no further than the legal moves.
std::optional<int> first_ply_with(const Shape& shape, const FastestBoard& start, std::span<const Move> moves);

}  // namespace pitlog
