// One change to the games, in one transaction, and kept so that it can be taken back (change_log.h).
//
// SQLite's session extension notes what is overwritten or removed. New games and new rows of supply are far more, and
// need no such note: they are taken back by their numbers.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "pitlog/store/database.h"

struct sqlite3_session;

namespace pitlog {

/// Of games.
struct ChangeCounts {
  std::uint64_t added = 0;
  std::uint64_t changed = 0;
  std::uint64_t removed = 0;
};

/// Whether a change may have noted rows of this table.
bool is_undoable_table(std::string_view name);

/// The number that the next game will get.
std::int64_t next_game_number(const Connection& sql);

/// Holds the write lock. What is not committed is rolled back.
class Change {
 public:
  /// `command` is what the log says made it, such as "import club.db games.pgn".
  Change(Database& database, std::string command);

  [[nodiscard]] const Connection& sql() const { return sql_; }

  /// For a stream or a recording, which commits many times: if the latest change was of the same source, and is not
  /// before `first_own`, this one becomes a part of it, and true is returned.
  bool go_on_with(std::int64_t source, std::int64_t first_own = 0);
  /// Before rows of supply are overwritten.
  void note_supply_too();
  /// Call it now and then in a long change, outside any savepoint, to bound the memory.
  void write_notes_if_many();
  /// A change that has done nothing is not logged.
  void commit(const ChangeCounts& counts);

  /// While it lives nothing is noted. It is for appending games.
  class Unnoted {
   public:
    explicit Unnoted(const Change& change);
    Unnoted(const Unnoted&) = delete;
    Unnoted& operator=(const Unnoted&) = delete;
    ~Unnoted();

   private:
    sqlite3_session* session_;
  };

 private:
  void begin_step();
  void end_step();

  Database::Transaction transaction_;
  const Connection& sql_;
  std::string command_;
  std::int64_t id_ = 0;  // until a step is written
  std::int64_t source_ = 0;
  bool notes_supply_ = false;

  // Of the present step.
  std::unique_ptr<sqlite3_session, void (*)(sqlite3_session*)> session_;
  std::int64_t first_game_ = 0;
  std::int64_t first_supply_ = 0;
};

}  // namespace pitlog
