#include "pitlog/store/change.h"

#include <algorithm>
#include <array>
#include <utility>

namespace pitlog {
namespace {

// They are put back in this order. The games come first, since their triggers drop grades and corrections.
constexpr auto kNotedTables = std::to_array<const char*>({"game", "player", "alias", "event", "rule_set", "source",
                                                          "recording", "correction", "graded", "ply_grade", "other_id",
                                                          "withdrawn", "sealed_log", "match_run", "match_player"});
constexpr std::int64_t kMostBytesOfNotes = std::int64_t{32} << 20;

void check(int status, const Connection& sql) {
  if (status == SQLITE_NOMEM) throw std::bad_alloc();
  if (status != SQLITE_OK) sql.fail(status);
}

std::int64_t next_supply_row(const Connection& sql) { return sql.number("SELECT max(id) FROM supply").value_or(0) + 1; }

}  // namespace

bool is_undoable_table(std::string_view name) { return name == "supply" || std::ranges::count(kNotedTables, name) > 0; }

std::int64_t next_game_number(const Connection& sql) {
  // A game that was added by hand may have a higher one.
  const auto last = sql.number("SELECT max(last_game, coalesce((SELECT max(id) FROM game), 0)) FROM numbering");
  if (!last) sql.fail_on_damage("the table numbering is empty");
  return std::min(*last, INT64_MAX - 1) + 1;
}

Change::Change(Database& database, std::string command)
    : transaction_(database),
      sql_(database.sql()),
      command_(std::move(command)),
      session_(nullptr, sqlite3session_delete) {
  begin_step();
}

void Change::begin_step() {
  first_game_ = next_game_number(sql_);
  first_supply_ = next_supply_row(sql_);
  sqlite3_session* session = nullptr;
  check(sqlite3session_create(sql_.handle(), "main", &session), sql_);
  session_.reset(session);
  for (const char* table : kNotedTables) check(sqlite3session_attach(session, table), sql_);
  if (notes_supply_) note_supply_too();
}

void Change::end_step() {
  int size = 0;
  void* bytes = nullptr;
  check(sqlite3session_changeset(session_.get(), &size, &bytes), sql_);
  const std::unique_ptr<void, void (*)(void*)> changeset(bytes, sqlite3_free);
  session_.reset();
  const std::int64_t last_game = next_game_number(sql_) - 1;
  if (size == 0 && last_game < first_game_ && next_supply_row(sql_) == first_supply_) return;
  if (id_ == 0) {
    sql_.run("INSERT INTO change (command, added, changed, removed) VALUES (?, 0, 0, 0)", command_);
    id_ = sql_.last_row_id();
  }
  sql_.run("INSERT INTO change_step VALUES (NULL, ?, ?, ?, ?, ?)", id_, first_game_, last_game, first_supply_,
           Blob{{static_cast<const char*>(bytes), static_cast<std::size_t>(size)}});
}

bool Change::go_on_with(std::int64_t source, std::int64_t first_own) {
  source_ = source;
  const auto latest = sql_.number(
      "SELECT id FROM change WHERE id = (SELECT max(id) FROM change) AND source_id = ? AND id >= ?", source, first_own);
  if (latest && id_ == 0) id_ = *latest;
  return latest.has_value();
}

void Change::note_supply_too() {
  notes_supply_ = true;
  check(sqlite3session_attach(session_.get(), "supply"), sql_);
}

void Change::write_notes_if_many() {
  if (sqlite3session_memory_used(session_.get()) < kMostBytesOfNotes) return;
  end_step();
  begin_step();
}

void Change::commit(const ChangeCounts& counts) {
  end_step();
  sql_.run(
      "UPDATE change SET source_id = nullif(?, 0), added = added + ?, changed = changed + ?, removed = removed + ? "
      "WHERE id = ?",
      source_, counts.added, counts.changed, counts.removed, id_);
  transaction_.commit();
}

Change::Unnoted::Unnoted(const Change& change) : session_(change.session_.get()) { sqlite3session_enable(session_, 0); }

Change::Unnoted::~Unnoted() { sqlite3session_enable(session_, 1); }

}  // namespace pitlog
