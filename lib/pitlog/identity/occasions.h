// Whether a record tells its occasion: it has players and a date or a time, and only a few games have those same ones.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "pitlog/records/fingerprint.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

constexpr std::size_t kFewGames = 8;

class Occasions {
 public:
  /// Stored games after `last_game` are not counted.
  Occasions(const Connection& sql, std::span<const Outline> log, std::int64_t last_game)
      : sql_(sql), log_(log), last_game_(last_game) {}

  /// By the games of its own log.
  bool is_told(std::size_t position);
  /// And by the stored ones, for a record that is equal to the stored `game`. Many short runs of bots in a day are a
  /// crowd as much as one long run is. They are counted among the thousand or two games stored on either side of it.
  bool is_told(std::size_t position, std::int64_t game);

 private:
  using Key = std::tuple<std::int64_t, std::int64_t, std::int64_t>;  // the date, and the players in either order

  // The games of a range of numbers.
  struct Block {
    std::map<std::int64_t, Key> by_game;
    std::map<Key, std::size_t> counts;
  };
  const Block& block(std::int64_t index);

  const Connection& sql_;
  std::span<const Outline> log_;
  std::int64_t last_game_;
  std::vector<std::uint32_t> crowded_;  // the occasions that too many of the log's games have, sorted
  bool has_counted_ = false;
  std::map<std::int64_t, Block> blocks_;
};

}  // namespace pitlog
