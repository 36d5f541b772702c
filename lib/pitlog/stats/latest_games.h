// The latest games that pass a filter, a few at a time, with no list of them all.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

struct LatestGamesQuestion {
  Filter filter;
  std::optional<Position> reached;
  std::size_t count = 0;
};

struct LatestGames {
  std::uint64_t total = 0;
  std::vector<std::int64_t> ids;  ///< falling
};

LatestGames latest_games(const Connection& sql, const LatestGamesQuestion& question);

}  // namespace pitlog
