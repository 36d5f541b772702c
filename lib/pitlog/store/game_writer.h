// Adds games to the table, replaces them and removes them.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "pitlog/games/rule_set_map.h"
#include "pitlog/store/change.h"
#include "pitlog/store/index/appender.h"
#include "pitlog/store/rows.h"

namespace pitlog {

/// The ids of the names in one table, which gains those that it lacks.
class NameIds {
 public:
  /// `find` is a query for the id of the name ?1.
  NameIds(const Connection& sql, std::string_view table, std::string_view find);
  std::optional<std::int64_t> id_of(std::string_view name);

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  const Connection& sql_;
  Statement find_;
  Statement insert_;
  std::unordered_map<std::string, std::int64_t, Hash, std::equal_to<>> known_;
};

/// It remembers ids, so it must not outlive a rollback.
class GameWriter {
 public:
  explicit GameWriter(Change& change);
  GameWriter(const GameWriter&) = delete;
  GameWriter& operator=(const GameWriter&) = delete;
  ~GameWriter();

  /// The number that the next game will get.
  [[nodiscard]] std::int64_t next_number() const { return next_number_; }
  /// Appends them under consecutive numbers, and returns the first. They have no lasting ids yet.
  std::int64_t append(const Rows& rows, std::int64_t source);
  /// Uses up the next number for a game that is known only as deleted, and returns it.
  std::int64_t append_deleted();
  /// Stores a deleted game again, under the number that it had.
  void restore(std::int64_t number, const Record& record, std::int64_t source);
  /// From now on, long runs of games are indexed as they are appended. `finish_index` must follow the last.
  void index_while_appending(int threads, index::Sizes sizes = {}) { index_appender_.emplace(sql_, threads, sizes); }
  /// `meanwhile` is other work for this thread.
  void finish_index(const std::function<void()>& meanwhile = [] {}) {
    if (index_appender_) {
      index_appender_->finish(meanwhile);
    } else {
      meanwhile();
    }
  }
  void replace(std::int64_t number, const Record& record);
  void erase(std::span<const std::int64_t> games);

 private:
  // With `narrow`, these leave out the columns that are empty in a narrow row: see Rows::Row::is_narrow.
  Statement& insertion(std::size_t count, bool narrow);
  // Binds the parameters after `parameter`, which it leaves at the last of them.
  // Returns the game as it is bound, but for its id.
  StoredGame bind(Statement& statement, int& parameter, const Rows& rows, const Rows::Row& row, bool narrow);
  std::int64_t id_of(const RuleSet& rules);
  void use_triggers(bool on);
  void save_numbering() const;

  Change& change_;
  const Connection& sql_;
  NameIds players_;
  NameIds events_;
  RuleSetMap<std::int64_t> rule_set_ids_;
  std::map<std::pair<std::size_t, bool>, Statement> insertions_;
  std::optional<Statement> update_;
  Rows one_row_;
  std::int64_t next_number_;
  bool triggers_ = true;
  std::optional<index::Appender> index_appender_;
};

}  // namespace pitlog
