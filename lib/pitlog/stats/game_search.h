// Finds games: by filter, by a position that they reached, and twins.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "pitlog/solve/grades.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/game_events.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

/// Another game with the same rules and start, whose moves are the same or differ only by going on.
struct Twin {
  enum Kind { same, prefix, longer };  // what this game is to the other
  std::int64_t id;
  Kind kind;
};

/// All but `id` put the greatest or latest first.
enum class GameOrder { id, date, plies, margin, rating, capture, chain, comeback, loss };

struct GameSearch {
  Filter filter;
  /// Only games that reached one of them.
  std::optional<std::vector<Position>> positions;
  /// Only games that have a twin among the rest.
  bool twins = false;
  GameOrder order = GameOrder::id;
  bool reversed = false;
};

struct FoundGames {
  /// In the order that was asked for, and then by id. Of one day, the last stored is the latest.
  std::vector<std::int64_t> ids;
  std::map<std::int64_t, Twin> twins;
};

FoundGames find_games(const Connection& sql, const GameSearch& search);

/// What a search asked about, as a game that it found has it.
struct Highlights {
  std::optional<Peak> capture;
  std::optional<Peak> chain;
  std::optional<Peak> comeback;
  std::optional<Peak> loss;
  /// That of the shape, or else of the first of the above, or else of the position.
  std::optional<int> ply;
  /// Who played that ply, or came back. Nobody for a shape or a position.
  std::optional<Side> by;
};

/// `sides` are those of the filter's subject.
Highlights highlights_of(const GameSearch& search, Sides sides, const Record& game, const Grades& grades);

}  // namespace pitlog
