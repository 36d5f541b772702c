#include "pitlog/store/change_log.h"

#include <fmt/format.h>

#include "pitlog/store/index/segments.h"
#include "pitlog/store/match_runs.h"
#include "pitlog/store/names.h"
#include "pitlog/store/supply_index.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// A row may have changed since by something that is not logged, such as grading or an edit by hand. The old one wins.
int settle_conflict(void* /*context*/, int kind, sqlite3_changeset_iter* /*row*/) {
  if (kind == SQLITE_CHANGESET_DATA || kind == SQLITE_CHANGESET_CONFLICT) return SQLITE_CHANGESET_REPLACE;
  return kind == SQLITE_CHANGESET_NOTFOUND ? SQLITE_CHANGESET_OMIT : SQLITE_CHANGESET_ABORT;
}

void put_rows_back(const Connection& sql, std::string changeset) {
  const auto is_wanted = [](void* /*context*/, const char* table) { return is_undoable_table(table) ? 1 : 0; };
  const int status = sqlite3changeset_apply_v2(sql.handle(), static_cast<int>(changeset.size()), changeset.data(),
                                               is_wanted, settle_conflict, nullptr, nullptr, nullptr,
                                               SQLITE_CHANGESETAPPLY_INVERT | SQLITE_CHANGESETAPPLY_NOSAVEPOINT);
  if (status == SQLITE_ABORT || status == SQLITE_CONSTRAINT) {
    throw Error(say("{0} was edited by hand since, and that change cannot be taken back", sql.name()));
  }
  if (status != SQLITE_OK) sql.fail(status);
}

void remove_new_games(const Connection& sql, std::int64_t first, std::int64_t last) {
  if (last < first) return;
  // All at once, where the triggers would do it for each game.
  sql.run("DELETE FROM index_segment WHERE last_game_id >= ? AND first_game_id <= ?", first, last);
  for (const char* table : {"graded", "ply_grade", "correction"}) {
    sql.run(fmt::format("DELETE FROM {} WHERE game_id BETWEEN ? AND ?", table), first, last);
  }
  sql.run("DELETE FROM id_run WHERE last_game BETWEEN ? AND ?", first, last);
  sql.use_triggers(false);
  sql.run("DELETE FROM game WHERE id BETWEEN ? AND ?", first, last);
  sql.use_triggers(true);
}

void undo_step(const Connection& sql, std::int64_t step) {
  Statement row =
      sql.query("SELECT first_game, last_game, first_supply, changeset FROM change_step WHERE id = ?", step);
  row.step();
  const IdRange games{row.integer(0), row.integer(1)};
  const std::int64_t first_supply = row.integer(2);
  std::string changeset(row.text(3));
  row.reset();
  put_rows_back(sql, std::move(changeset));
  remove_new_games(sql, games.first, games.last);
  supply_index::discard_from(sql, first_supply);
  sql.run("DELETE FROM supply WHERE id >= ?", first_supply);
  sql.run("DELETE FROM change_step WHERE id = ?", step);
}

}  // namespace

std::vector<LoggedChange> latest_changes(const Connection& sql, std::int64_t most) {
  std::vector<LoggedChange> changes;
  Statement row =
      sql.query("SELECT id, made_at, command, added, changed, removed FROM change ORDER BY id DESC LIMIT ?", most);
  const auto count = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  while (row.step()) {
    changes.push_back(
        {row.integer(0), std::string(row.text(1)), std::string(row.text(2)), {count(3), count(4), count(5)}});
  }
  return changes;
}

std::vector<std::int64_t> games_added_by(const Connection& sql, std::int64_t change) {
  return sql.numbers(
      "SELECT game.id FROM change_step JOIN game ON game.id BETWEEN first_game AND last_game WHERE change_id = ?",
      change);
}

std::optional<LoggedChange> undo_latest_change(Database& database, std::optional<std::int64_t> expected) {
  Database::Transaction transaction(database);
  const Connection& sql = database.sql();
  const std::vector<LoggedChange> latest = latest_changes(sql, 1);
  if (latest.empty() || latest[0].id != expected.value_or(latest[0].id)) return std::nullopt;
  const std::int64_t id = latest[0].id;
  for (const std::int64_t step : sql.numbers("SELECT id FROM change_step WHERE change_id = ? ORDER BY id DESC", id)) {
    undo_step(sql, step);
  }
  sql.run("DELETE FROM change WHERE id = ?", id);
  sql.run("DELETE FROM signature WHERE source_id NOT IN (SELECT id FROM source)");
  supply_index::update(sql);
  index::update(sql);
  transaction.commit();
  return latest[0];
}

Past describe_past(const Connection& sql) {
  const auto count = [&](std::string_view query) { return static_cast<std::uint64_t>(sql.number(query).value_or(0)); };
  return {count("SELECT count(*) FROM change"), count("SELECT count(DISTINCT game_id) FROM correction"),
          count("SELECT count(*) FROM alias")};
}

Past forget_past(Database& database, const std::function<void()>& also) {
  const Connection& sql = database.sql();
  Database::Transaction transaction(database);
  const Past past = describe_past(sql);
  also();
  sql.execute(R"(
    DELETE FROM change_step;
    DELETE FROM change;
    DELETE FROM correction;
    DELETE FROM alias;
    DELETE FROM withdrawn;
    UPDATE source SET path = NULL
    WHERE path NOT IN (SELECT path FROM source WHERE path NOT NULL AND id IN (SELECT source_id FROM game)))");
  drop_unused_names(sql);
  forget_match_runs(sql);
  transaction.commit();
  try {
    sql.execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const Error& error) {
    throw Error(
        say("{0}. The history is gone from the tables, but may still be in the file; forget it again", error.what()));
  }
  return past;
}

}  // namespace pitlog
