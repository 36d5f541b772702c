#include "pitlog/store/upkeep.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "pitlog/store/game_writer.h"
#include "pitlog/store/names.h"
#include "pitlog/store/scan.h"
#include "pitlog/support/file.h"

namespace pitlog {
namespace {

// What an older database of this name has beside it would be taken for part of the new one, and must go first. But it
// may hold committed games, and the older database must stay whole until the new one has replaced it. So SQLite is made
// to fold it into the file, which it refuses to do while another program has that open.
void clear_logs_beside(const std::string& path) {
  const std::string real = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  const auto exists = [&](std::string_view ending) { return std::filesystem::exists(real + std::string(ending)); };
  if (std::ranges::any_of(kSideFileEndings, exists) && is_sqlite_file(real)) {
    try {
      const Connection old(real, SQLITE_OPEN_READWRITE, path);
      old.execute("PRAGMA synchronous = EXTRA; PRAGMA journal_mode = DELETE");
    } catch (const DamagedDatabase&) {
      // There is nothing to keep whole.
    }
  }
  for (const std::string_view ending : kSideFileEndings) ::unlink((real + std::string(ending)).c_str());
}

}  // namespace

DatabaseInfo describe_database(const std::string& path) {
  const auto pairs = [](const Connection& sql, std::string_view query) {
    std::vector<std::pair<std::string, std::int64_t>> found;
    for (Statement row = sql.query(query); row.step();) found.emplace_back(row.text(0), row.integer(1));
    return found;
  };
  DatabaseInfo info;
  info.figures = pairs(Database::open_as_it_is(path).sql(), R"(
              SELECT 'format', user_version FROM pragma_user_version
              UNION ALL SELECT 'bytes', page_count * page_size FROM pragma_page_count, pragma_page_size)");
  const Database database = Database::open_to_read(path);
  const Connection& sql = database.sql();
  const auto counts = pairs(sql, R"(
              SELECT 'games', count(*) FROM game
              UNION ALL SELECT 'players', count(id) FROM (SELECT south_id AS id FROM game UNION SELECT north_id FROM game)
              UNION ALL SELECT 'indexed', total(games) - (SELECT count(*) FROM index_patch) FROM index_segment
              UNION ALL SELECT 'graded', count(*) FROM graded
              UNION ALL SELECT 'resumable', count(*) FROM recording)");
  info.figures.insert(info.figures.end(), counts.begin(), counts.end());
  info.rule_sets =
      pairs(sql,
            "SELECT name, games FROM (SELECT rule_set_id AS id, count(*) AS games FROM game GROUP BY 1) JOIN "
            "rule_set USING (id)");
  info.sources =
      pairs(sql,
            "SELECT path, sum(stored) FROM (SELECT source_id AS id, count(*) AS stored FROM game GROUP BY 1) JOIN "
            "source USING (id) GROUP BY path");
  return info;
}

void back_up(const Connection& sql, const std::string& target) {
  AtomicFile file(target);
  if (file.draft_path().empty()) throw Error("a backup must be a file, not a pipe or a device");
  {
    const Connection copy(file.draft_path(), SQLITE_OPEN_READWRITE, target);
    copy.execute("PRAGMA journal_mode = OFF");  // a draft that fails is thrown away
    copy.copy_from(sql);
  }
  clear_logs_beside(target);
  file.commit();
}

void delete_games(Change& change, std::span<const std::int64_t> games) {
  GameWriter(change).erase(games);
  change.sql().run("DELETE FROM recording WHERE source_id NOT IN (SELECT source_id FROM game)");
  drop_unused_names(change.sql());
}

std::vector<std::int64_t> games_that_pass(const Connection& sql, const Filter& filter) {
  std::vector<std::int64_t> games;
  for (GameScan game(sql, filter, 0); game.next();) games.push_back(game.id());
  return games;
}

}  // namespace pitlog
