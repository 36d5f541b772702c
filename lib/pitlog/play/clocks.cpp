#include "pitlog/play/clocks.h"

#include <fmt/format.h>

#include <algorithm>

namespace pitlog {

std::string in_seconds(std::chrono::milliseconds time) {
  return fmt::format("{}", std::chrono::duration<double>(time).count());
}

void Clocks::charge(Side side, Time taken) {
  // An answer that had come by the deadline may be read a little after it.
  left_.at(index_of(side)) = std::max(left(side) - taken, Time::zero()) + control(side).increment;
}

std::string Clocks::text_for(Side side) const {
  const auto milliseconds = [](Time time) { return std::chrono::floor<std::chrono::milliseconds>(time).count(); };
  return fmt::format("{} {} {}", milliseconds(left(side)), milliseconds(left(opponent(side))),
                     control(side).increment.count());
}

}  // namespace pitlog
