// The players' ratings that a record gives in its tags, as sites write them.
#pragma once

#include <string_view>

#include "pitlog/records/record.h"

namespace pitlog {

/// 0 is not known.
struct StatedRatings {
  int south = 0;
  int north = 0;

  /// From WhiteElo and BlackElo, SouthElo and NorthElo, or P1Elo and P2Elo. `json` has the tags as a database does.
  static StatedRatings in(std::string_view json);
  static StatedRatings of(const Record& game);

  /// The game's rating: the mean of those that are known.
  [[nodiscard]] int mean() const { return south != 0 && north != 0 ? (south + north) / 2 : south + north; }
};

}  // namespace pitlog
