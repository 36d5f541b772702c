#include "pitlog/store/sources.h"

#include <filesystem>

namespace pitlog {
namespace {

std::optional<std::string> maybe_text(const Statement& row, int column) {
  return row.is_null(column) ? std::nullopt : std::optional<std::string>(row.text(column));
}

std::optional<std::int64_t> maybe_integer(const Statement& row, int column) {
  return row.is_null(column) ? std::nullopt : std::optional(row.integer(column));
}

}  // namespace

std::optional<std::string> source_path(const std::string& path) {
  std::error_code failure;
  if (path == "-" || !std::filesystem::is_regular_file(path, failure)) return std::nullopt;
  std::string real = std::filesystem::canonical(path, failure);
  return failure ? std::nullopt : std::optional(std::move(real));
}

std::optional<Source> latest_source_at(const Connection& sql, const std::string& path) {
  Statement row = sql.query(
      "SELECT id, games, digest, digest_before_last, last_game_id, copy_of FROM source WHERE path = ? ORDER BY id DESC",
      path);
  if (!row.step()) return std::nullopt;
  return Source{row.integer(0),
                path,
                static_cast<std::uint64_t>(row.integer(1)),
                maybe_text(row, 2),
                maybe_text(row, 3),
                maybe_integer(row, 4),
                maybe_integer(row, 5)};
}

std::optional<std::int64_t> source_with_digest(const Connection& sql, const std::string& digest) {
  return sql.number("SELECT id FROM source WHERE digest = ? ORDER BY id", digest);
}

void save_source(const Connection& sql, Source& source) {
  sql.run(
      "INSERT INTO source (id, path, games, digest, digest_before_last, last_game_id, copy_of) "
      "VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO UPDATE "
      "SET games = ?3, digest = ?4, digest_before_last = ?5, last_game_id = ?6, copy_of = ?7",
      source.id, source.path, source.games, source.digest, source.digest_before_last, source.last_game_id,
      source.copy_of);
  if (source.id == 0) source.id = sql.last_row_id();
}

std::uint64_t drop_sources_at(const Connection& sql, const std::string& path) {
  const auto games = sql.run("DELETE FROM game WHERE source_id IN (SELECT id FROM source WHERE path = ?)", path);
  // A source that vouches for no sequence and has no games is dropped below.
  sql.run("UPDATE source SET digest = NULL, digest_before_last = NULL, copy_of = NULL WHERE path = ?", path);
  drop_empty_sources(sql);
  return static_cast<std::uint64_t>(games);
}

void drop_empty_sources(const Connection& sql) {
  // A copy stands for games that its original holds. When those go, it can no longer vouch for its sequence.
  sql.execute(R"(
    CREATE TEMP TABLE owner AS SELECT DISTINCT source_id AS id FROM game;
    CREATE TEMP TABLE lost AS
      WITH RECURSIVE gone (id) AS (
        SELECT id FROM source WHERE copy_of IS NULL AND id NOT IN owner
        UNION SELECT source.id FROM source JOIN gone ON source.copy_of = gone.id)
      SELECT id FROM gone;
    UPDATE source SET digest = NULL, digest_before_last = NULL, copy_of = NULL WHERE id IN lost;
    UPDATE source SET last_game_id = NULL WHERE last_game_id NOT IN (SELECT id FROM game);
    DELETE FROM recording WHERE source_id IN lost;
    DELETE FROM source WHERE id IN lost AND id NOT IN owner;
    DROP TABLE owner;
    DROP TABLE lost)");
}

}  // namespace pitlog
