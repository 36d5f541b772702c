// SQLite's C interface with owners and exceptions. Every failure names the database and says what to do.
#pragma once

#include <sqlite3.h>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "pitlog/support/error.h"

namespace pitlog {

/// The file is damaged, or its rows were edited into something that pitlog would not write.
class DamagedDatabase : public Error {
 public:
  using Error::Error;
};

struct Blob {
  std::string_view bytes;
};

class Connection;

/// It is compiled once: its connection keeps it for the next one with the same text.
class Statement {
 public:
  Statement(const Connection& connection, std::string_view sql);
  Statement(Statement&& other) noexcept
      : connection_(other.connection_), handle_(std::exchange(other.handle_, nullptr)) {}
  Statement& operator=(Statement&&) = delete;
  ~Statement();

  /// Resets the statement and binds its parameters in order. Text is copied.
  template <class... Values>
  Statement& with(const Values&... values) {
    sqlite3_reset(handle_);
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }
  /// Ends a query before its last row, so that it no longer holds the database.
  void reset() { sqlite3_reset(handle_); }
  template <std::integral Number>
  void bind(int index, Number value) {
    check(sqlite3_bind_int64(handle_, index, static_cast<std::int64_t>(value)));
  }
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  void bind(int index, std::nullopt_t /*null*/) { check(sqlite3_bind_null(handle_, index)); }
  template <class Value>
  void bind(int index, const std::optional<Value>& maybe) {
    if (maybe) {
      bind(index, *maybe);
    } else {
      bind(index, std::nullopt);
    }
  }
  /// Not copied: `text` must last until the statement has run.
  void bind_borrowed(int index, std::string_view text) {
    check(sqlite3_bind_text(handle_, index, text.empty() ? "" : text.data(), static_cast<int>(text.size()),
                            SQLITE_STATIC));
  }

  /// False after the last row.
  bool step();
  /// Steps to the end and resets.
  void run();

  [[nodiscard]] bool is_null(int column) const { return sqlite3_column_type(handle_, column) == SQLITE_NULL; }
  /// NULL is 0.
  [[nodiscard]] std::int64_t integer(int column) const { return sqlite3_column_int64(handle_, column); }
  /// Text or a blob, until the next step. NULL is empty.
  [[nodiscard]] std::string_view text(int column) const {
    const void* bytes = sqlite3_column_blob(handle_, column);
    return {static_cast<const char*>(bytes), static_cast<std::size_t>(sqlite3_column_bytes(handle_, column))};
  }

 private:
  void check(int status) const {
    if (status != SQLITE_OK) [[unlikely]] {
      fail(status);
    }
  }
  [[noreturn]] void fail(int status) const;

  const Connection& connection_;
  sqlite3_stmt* handle_ = nullptr;
};

/// For one thread at a time. It waits for locks as long as it must, saying so, and gives up on an interrupt.
class Connection {
 public:
  /// `name` is for messages.
  Connection(const std::string& filename, int flags, std::string name);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  [[nodiscard]] sqlite3* handle() const { return handle_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Any number of statements, with no parameters.
  void execute(const std::string& sql) const;

  template <class... Values>
  [[nodiscard]] Statement query(std::string_view sql, const Values&... values) const {
    Statement statement(*this, sql);
    statement.with(values...);
    return statement;
  }
  /// Returns the number of rows changed.
  template <class... Values>
  std::int64_t run(std::string_view sql, const Values&... values) const {
    query(sql, values...).run();
    return sqlite3_changes64(handle_);
  }
  /// The first column of the first row, unless there is none or it is NULL.
  template <class... Values>
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view sql, const Values&... values) const {
    Statement statement = query(sql, values...);
    if (!statement.step() || statement.is_null(0)) return std::nullopt;
    return statement.integer(0);
  }
  /// The first column of every row.
  template <class... Values>
  [[nodiscard]] std::vector<std::int64_t> numbers(std::string_view sql, const Values&... values) const {
    std::vector<std::int64_t> column;
    for (Statement row = query(sql, values...); row.step();) column.push_back(row.integer(0));
    return column;
  }
  [[nodiscard]] std::int64_t last_row_id() const { return sqlite3_last_insert_rowid(handle_); }

  /// The length of the write-ahead log after this connection's last commit. It makes no checkpoints until it closes.
  [[nodiscard]] int logged_pages() const { return logged_pages_; }
  /// BEGIN IMMEDIATE, unless that would have to wait or fails.
  bool begin_if_free();

  /// They are on at first. Statements are compiled again after each turn.
  void use_triggers(bool on) const { sqlite3_db_config(handle_, SQLITE_DBCONFIG_ENABLE_TRIGGER, on ? 1 : 0, nullptr); }

  /// Replaces all of this database with what `source` sees.
  void copy_from(const Connection& source) const;

  [[noreturn]] void fail(int status) const;
  [[nodiscard]] std::string describe_damage(std::string_view what) const;
  /// Throws DamagedDatabase.
  [[noreturn]] void fail_on_damage(std::string_view what) const;

 private:
  friend class Statement;

  static int wait_for_lock(void* connection, int tries);

  sqlite3* handle_ = nullptr;
  std::string name_;
  bool told_of_waiting_ = false;
  int logged_pages_ = 0;
  mutable std::unordered_map<std::string_view, sqlite3_stmt*> idle_statements_;  // by their own texts
};

}  // namespace pitlog
