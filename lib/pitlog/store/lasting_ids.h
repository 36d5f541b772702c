// Which game has which lasting id. A deleted game keeps its own.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "pitlog/records/lasting_id.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/support/digest.h"

namespace pitlog {

/// Quickest for games or ids that come in rising order.
class LastingIds {
 public:
  explicit LastingIds(const Connection& sql);

  /// 0 if it has none, as in a scratch database.
  LastingId of(std::int64_t game);
  /// The game that has this id, or is known by it elsewhere.
  std::optional<std::int64_t> game_with(LastingId id);

 private:
  struct Run {
    std::int64_t last_game = 0;
    LastingId last_id = 0;
    std::int64_t games = 0;

    [[nodiscard]] bool has_game(std::int64_t game) const { return game <= last_game && game > last_game - games; }
    [[nodiscard]] bool has_id(LastingId id) const { return id <= last_id && id > last_id - games; }
  };

  void load(Statement& row);

  const Connection& sql_;
  Statement by_game_;
  Statement by_id_;
  Statement by_other_id_;
  bool has_other_ids_;
  Run run_;  // the last that was found
};

/// The first of `count` consecutive ids that no game has. The same seed gives the same ids in any database.
LastingId unused_ids(const Connection& sql, Digest seed, std::size_t count);
Digest random_seed();

/// Gives ids to the games from `first_game` on, which have none. One that is 0 is passed over.
void give_ids(const Connection& sql, std::int64_t first_game, std::span<const LastingId> ids);
/// The same with consecutive ids from a random one.
void give_random_ids(const Connection& sql, std::int64_t first_game, std::size_t count);

/// Each with its game, deleted or not. The first list has the games' own ids, and then the second's.
std::vector<std::pair<LastingId, std::int64_t>> all_ids(const Connection& sql);
std::vector<std::pair<LastingId, std::int64_t>> all_other_ids(const Connection& sql);

/// Makes games known by ids besides their own.
class OtherIds {
 public:
  explicit OtherIds(const Connection& sql) : insert_(sql, "INSERT OR REPLACE INTO other_id VALUES (?, ?)") {}
  void add(LastingId id, std::int64_t game) { insert_.with(id, game).run(); }

 private:
  Statement insert_;
};

}  // namespace pitlog
