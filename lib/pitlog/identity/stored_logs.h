// A database's sources as incoming logs, so that merging and `db dedupe` judge them as an import would.
#pragma once

#include <map>
#include <vector>

#include "pitlog/identity/incoming.h"

namespace pitlog {

/// Its records are its games as they stand. They are known by that, by what the log said, and by all else that they
/// said.
class StoredLog final : public IncomingLog {
 public:
  explicit StoredLog(const Connection& sql) : sql_(sql) {}

  std::vector<std::int64_t> games;  ///< their numbers in that database

  void visit(std::span<const std::size_t> positions, const Visitor& visitor) override;

 private:
  const Connection& sql_;
};

class StoredLogs {
 public:
  struct Game {
    std::int64_t number;
    std::int64_t owner;
    Outline outline;
  };

  /// Reads every game. Throws DamagedDatabase at one that is not valid.
  StoredLogs(const Connection& sql, const Aliases& aliases);

  /// Those that are not deleted, in the order of their numbers.
  [[nodiscard]] const std::vector<Game>& games() const { return games_; }
  /// Null for a deleted one.
  [[nodiscard]] const Game* find(std::int64_t number) const;
  /// What games have said outside any log.
  [[nodiscard]] const Supply& readings() const { return readings_; }

  /// With the games that the source owns and does not list, such as one that is still being played. It has no ids, and
  /// its source has no id and no games yet.
  [[nodiscard]] StoredLog log_of(std::int64_t source) const;

 private:
  const Connection& sql_;
  std::vector<Game> games_;
  Supply readings_;
  std::multimap<std::int64_t, Fingerprint> other_readings_;  // by game
  std::map<std::int64_t, std::vector<std::int64_t>> owned_;  // by source
};

}  // namespace pitlog
