// A game's two clocks, with an increment as in Fischer's.
#pragma once

#include <array>
#include <chrono>
#include <string>

#include "pitlog/rules/position.h"

namespace pitlog {

/// With no more decimals than it needs: "10", "0.25".
std::string in_seconds(std::chrono::milliseconds time);

struct TimeControl {
  std::chrono::milliseconds base;
  std::chrono::milliseconds increment;  ///< added after each ply

  /// "10+0.1".
  [[nodiscard]] std::string text() const { return in_seconds(base) + '+' + in_seconds(increment); }

  friend bool operator==(const TimeControl&, const TimeControl&) = default;
};

class Clocks {
 public:
  using Time = std::chrono::steady_clock::duration;

  Clocks(const TimeControl& south, const TimeControl& north) : controls_{south, north}, left_{south.base, north.base} {}

  [[nodiscard]] const TimeControl& control(Side side) const { return controls_.at(index_of(side)); }
  [[nodiscard]] Time left(Side side) const { return left_.at(index_of(side)); }
  /// For a ply that was made in time.
  void charge(Side side, Time taken);

  /// As a bot is told: its own time, its opponent's and its increment, in milliseconds.
  [[nodiscard]] std::string text_for(Side side) const;

 private:
  std::array<TimeControl, 2> controls_;
  std::array<Time, 2> left_;
};

}  // namespace pitlog
