#include "pitlog/store/database.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "pitlog/store/edits.h"
#include "pitlog/store/foreign_code.h"
#include "pitlog/store/migrate/migration.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/late_failure.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

namespace fs = std::filesystem;

// How long the write-ahead log may grow before it is copied into the file. This is SQLite's own figure.
constexpr int kLogPages = 1000;
constexpr int kPageBytes = 4096;

// A URI, so that no file name can be taken for ":memory:" or for parameters.
std::string uri_of(const std::string& path) {
  std::string uri = "file://";
  for (const char c : fs::absolute(path).string()) {
    if (c == '%' || c == '?' || c == '#') {
      uri += fmt::format("%{:02X}", static_cast<int>(c));
    } else {
      uri += c;
    }
  }
  return uri;
}

bool is_folder_writable(const std::string& path) {
  return ::access(fs::weakly_canonical(fs::absolute(path)).parent_path().c_str(), W_OK) == 0;
}

void refuse_pipe(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || path.empty() || fs::is_other(path, ignored))
    throw Error(say("a database must be a file, not a pipe"));
}

}  // namespace

Database Database::open_as_it_is(const std::string& path) {
  refuse_pipe(path);
  check_header(path);
  // A connection that may write removes the -wal and -shm files when it is the last to close; query_only holds it back.
  // Where they cannot be made, SQLite can only read the file on the promise that nobody writes to it.
  const std::string real = fs::canonical(path);
  const bool writable = ::access(real.c_str(), W_OK) == 0 && is_folder_writable(real);
  const bool frozen = !writable && !fs::exists(real + "-wal") && !fs::exists(real + "-journal");
  Database database(path);
  const std::string uri = uri_of(path) + (frozen ? "?immutable=1" : "");
  const int access = writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  database.connection_ = std::make_unique<Connection>(uri, SQLITE_OPEN_URI | access, path);
  database.sql().execute("PRAGMA query_only = ON; BEGIN");
  refuse_foreign_code(database.sql(), /*to_write=*/false);
  return database;
}

Database Database::open_to_read(const std::string& path) {
  Database database = open_as_it_is(path);
  if (database.format() < kDatabaseFormat) return database.upgraded_copy();
  return database;
}

Database Database::open_to_count(const std::string& path) {
  Database database = open_to_read(path);
  check_for_edits(database.sql());
  return database;
}

Database Database::upgraded_copy() const {
  constexpr std::int64_t kPagesCopiedInAMoment = 10'000;
  if (sql().number("PRAGMA page_count") > kPagesCopiedInAMoment) {
    notify(say("{0} is in an earlier format, and is copied each time that it is read; `pitlog db upgrade` ends that",
               path_));
  }
  Database copy(path_);
  copy.connection_ = std::make_unique<Connection>("", SQLITE_OPEN_READWRITE, path_);
  copy.sql().copy_from(sql());
  copy.sql().use_triggers(false);  // users may have added some
  copy.upgrade();
  return copy;
}

Database Database::open_to_write(const std::string& path) {
  Database database(path);
  database.connect_to_write(false);
  return database;
}

Database Database::open_to_repair(const std::string& path) {
  Database database(path);
  database.repairs_ = true;
  database.connect_to_write(false);
  return database;
}

Database Database::open_or_create(const std::string& path) {
  Database database(path);
  database.may_create_ = true;
  database.connect_to_write(true);
  return database;
}

Database Database::scratch() {
  Database database("");
  database.connection_ = std::make_unique<Connection>("", SQLITE_OPEN_READWRITE, "the scratch database");
  database.upgrade();
  return database;
}

Database::~Database() {
  if (connection_ && connection_->logged_pages() > 0) checkpoint();
  if (!connection_ || !provisional_) return;
  // Remove the file that we made. Do it under the lock, so that a second writer either has stored its games already or
  // finds the file gone.
  sqlite3_busy_handler(sql().handle(), nullptr, nullptr);
  sqlite3_progress_handler(sql().handle(), 0, nullptr, nullptr);
  try {
    sql().execute("BEGIN EXCLUSIVE");
    if (format() == 0 || !sql().number("SELECT 1 FROM source")) ::unlink(path_.c_str());
  } catch (const Error&) {
    // What stays is an empty database.
  }
}

void Database::connect_to_write(bool create) {
  refuse_pipe(path_);
  connection_.reset();
  std::error_code ignored;
  provisional_ = create && !fs::exists(fs::symlink_status(path_, ignored));
  if (!provisional_) check_header(path_);
  if (fs::exists(fs::absolute(path_).parent_path(), ignored) && !is_folder_writable(path_)) {
    throw Error(say("cannot write to {0}: its folder is read-only", path_));
  }
  connection_ = std::make_unique<Connection>(
      uri_of(path_), SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), path_);
  if (sqlite3_db_readonly(sql().handle(), "main") != 0) {
    throw Error(say("cannot write to {0}: it is read-only", path_));
  }
  if (!repairs_) refuse_foreign_code(sql(), /*to_write=*/true);
  const bool is_empty = !repairs_ && format() == 0;
  // EXTRA also syncs the folder when a rollback journal is deleted, which is the moment that commits.
  sql().execute(fmt::format("PRAGMA synchronous = EXTRA; PRAGMA journal_size_limit = {}", kLogPages * kPageBytes));
  if (is_empty) upgrade();
}

int Database::format() const {
  Statement row = sql().query(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
      "FROM pragma_application_id, pragma_user_version");
  row.step();
  const std::int64_t application = row.integer(0);
  const std::int64_t version = row.integer(1);
  const bool is_empty = application == 0 && version == 0 && row.integer(2) == 0;
  if (!is_empty) check_identity(path_, application, version);
  return static_cast<int>(version);
}

void Database::upgrade() {
  sql().execute("BEGIN IMMEDIATE");
  migrate(sql(), format());
  sql().execute("COMMIT");
}

void Database::lock() {
  for (;;) {
    const int status = sqlite3_exec(sql().handle(), "BEGIN IMMEDIATE", nullptr, nullptr, nullptr);
    int moved = 0;
    sqlite3_file_control(sql().handle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    if (moved == 0 || path_.empty()) {
      if (status != SQLITE_OK) sql().fail(status);
      return;
    }
    // The writer that we waited for had made the file, failed, and removed it.
    if (!may_create_) throw Error(say("{0} was moved or removed while it was open", path_));
    connect_to_write(true);
  }
}

// A first import goes through a rollback journal, which writes new pages once where the log would write them twice.
// If another program has the file open just now this fails, and the next writer does it.
void Database::use_write_ahead_log() const {
  const int status = sqlite3_exec(sql().handle(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
  if (status != SQLITE_OK && (status & 0xFF) != SQLITE_BUSY) sql().fail(status);
}

// SQLite's automatic checkpoints pass over a failed write in silence. And before version 3.51.3, a checkpoint that
// races another program's commit can lose pages of it (the WAL-reset bug). So ours is made under the write lock, by a
// second connection since the one that holds the lock cannot. If another writer has the lock, the task is left to it.
void Database::checkpoint() const {
  const FinishingUp finishing;
  if (!connection_->begin_if_free()) return;
  try {
    Connection(uri_of(path_), SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE, path_)
        .execute("PRAGMA synchronous = EXTRA; PRAGMA wal_checkpoint(PASSIVE)");
  } catch (const std::exception& error) {
    note_late_failure(error.what());
  }
  sqlite3_exec(sql().handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

Database::Transaction::Transaction(Database& database) : database_(database) {
  database.lock();
  try {
    if (database.repairs_) drop_replacing_code(database.sql());
    migrate(database.sql(), database.format());
  } catch (...) {
    roll_back();
    throw;
  }
}

Database::Transaction::~Transaction() { roll_back(); }

void Database::Transaction::roll_back() const {
  sqlite3* handle = database_.sql().handle();
  if (sqlite3_get_autocommit(handle) == 0) sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::Transaction::commit() {
  database_.sql().execute("COMMIT");
  database_.provisional_ = false;
  try {
    database_.use_write_ahead_log();
  } catch (const Error& error) {
    note_late_failure(error.what());
  }
  if (database_.sql().logged_pages() >= kLogPages) database_.checkpoint();
}

}  // namespace pitlog
