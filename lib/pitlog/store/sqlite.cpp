#include "pitlog/store/sqlite.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

constexpr int kStepsBetweenInterruptChecks = 100'000;  // of SQLite's virtual machine
constexpr int kTriesBeforeTelling = 20;                // about a fifth of a second
constexpr int kLongestSleepMs = 25;
constexpr int kPagesCopiedAtOnce = 4096;
constexpr std::size_t kMostIdleStatements = 256;

}  // namespace

Statement::Statement(const Connection& connection, std::string_view sql) : connection_(connection) {
  if (const auto idle = connection.idle_statements_.extract(sql)) {
    handle_ = idle.mapped();
    return;
  }
  check(sqlite3_prepare_v2(connection.handle(), sql.data(), static_cast<int>(sql.size()), &handle_, nullptr));
}

Statement::~Statement() {
  if (handle_ == nullptr) return;
  sqlite3_reset(handle_);
  sqlite3_clear_bindings(handle_);
  auto& idle = connection_.idle_statements_;
  const bool is_kept = idle.size() < kMostIdleStatements && idle.try_emplace(sqlite3_sql(handle_), handle_).second;
  if (!is_kept) sqlite3_finalize(handle_);
}

void Statement::bind(int index, std::string_view text) {
  check(
      sqlite3_bind_text64(handle_, index, text.empty() ? "" : text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int index, Blob blob) {
  check(sqlite3_bind_blob64(handle_, index, blob.bytes.empty() ? "" : blob.bytes.data(), blob.bytes.size(),
                            SQLITE_TRANSIENT));
}

bool Statement::step() {
  const int status = sqlite3_step(handle_);
  if (status != SQLITE_ROW && status != SQLITE_DONE) fail(status);
  return status == SQLITE_ROW;
}

void Statement::run() {
  while (step()) {
  }
  sqlite3_reset(handle_);
}

void Statement::fail(int status) const { connection_.fail(status); }

Connection::Connection(const std::string& filename, int flags, std::string name) : name_(std::move(name)) {
  // Counting allocations takes a global lock for each. This call fails harmlessly once SQLite has started.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  if (sqlite3_open_v2(filename.c_str(), &handle_, flags | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
    const int cause = sqlite3_system_errno(handle_);
    sqlite3_close_v2(handle_);
    throw Error(say("cannot open {0}: {1}", name_, std::generic_category().message(cause)));
  }
  sqlite3_busy_handler(handle_, wait_for_lock, this);
  sqlite3_wal_hook(
      handle_,
      [](void* self, sqlite3* /*handle*/, const char* /*schema*/, int pages) {
        static_cast<Connection*>(self)->logged_pages_ = pages;
        return SQLITE_OK;
      },
      this);
  sqlite3_progress_handler(
      handle_, kStepsBetweenInterruptChecks, [](void* /*unused*/) { return interrupted() ? 1 : 0; }, nullptr);
}

Connection::~Connection() {
  for (const auto& [text, statement] : idle_statements_) sqlite3_finalize(statement);
  sqlite3_close_v2(handle_);
}

int Connection::wait_for_lock(void* connection, int tries) {
  auto& self = *static_cast<Connection*>(connection);
  if (tries == kTriesBeforeTelling && !self.told_of_waiting_) {
    self.told_of_waiting_ = true;
    notify(say("waiting for another program to finish with {0}", self.name_));
  }
  sqlite3_sleep(std::min(1 + tries, kLongestSleepMs));
  return interrupted() ? 0 : 1;
}

bool Connection::begin_if_free() {
  sqlite3_busy_handler(handle_, nullptr, nullptr);
  const int status = sqlite3_exec(handle_, "BEGIN IMMEDIATE", nullptr, nullptr, nullptr);
  sqlite3_busy_handler(handle_, wait_for_lock, this);
  return status == SQLITE_OK;
}

void Connection::execute(const std::string& sql) const {
  const int status = sqlite3_exec(handle_, sql.c_str(), nullptr, nullptr, nullptr);
  if (status != SQLITE_OK) fail(status);
}

void Connection::copy_from(const Connection& source) const {
  sqlite3_backup* backup = sqlite3_backup_init(handle_, "main", source.handle_, "main");
  int status = backup == nullptr ? sqlite3_errcode(handle_) : SQLITE_OK;
  while (status == SQLITE_OK && !interrupted()) status = sqlite3_backup_step(backup, kPagesCopiedAtOnce);
  sqlite3_backup_finish(backup);
  if (status != SQLITE_DONE) fail(status);
}

void Connection::fail(int status) const {
  throw_if_interrupted();
  const std::string message = sqlite3_errmsg(handle_);
  const int cause = sqlite3_system_errno(handle_);
  switch (status & 0xFF) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:  // our SQL is fixed, so it is the schema that is wrong
      fail_on_damage(message);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      throw Error(fmt::format("{}: {}{}", name_, message,
                              cause == 0 ? "" : " (" + std::generic_category().message(cause) + ")"));
    default:
      throw Error(fmt::format("{}: {}", name_, message));
  }
}

std::string Connection::describe_damage(std::string_view what) const {
  return say("{0} is damaged: {1}; see `pitlog db check`", name_, what);
}

void Connection::fail_on_damage(std::string_view what) const { throw DamagedDatabase(describe_damage(what)); }

}  // namespace pitlog
