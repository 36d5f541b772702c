// Finds games: by filter, by a position that they reached, and twins.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

/// Another game with the same rules and start, whose moves are the same or differ only by going on.
struct Twin {
  enum Kind { same, prefix, longer };  // what this game is to the other
  std::int64_t id;
  Kind kind;
};

struct FoundGames {
  std::vector<std::int64_t> ids;  ///< rising
  std::map<std::int64_t, Twin> twins;
};

/// With `positions`, only games that reached one of them. With `twins`, only those that have a twin among the rest.
FoundGames find_games(const Connection& sql, const Filter& filter,
                      const std::optional<std::vector<Position>>& positions, bool twins);

}  // namespace pitlog
