// Checks a database, and restores what is derived.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "pitlog/store/foreign_code.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/records.h"
#include "pitlog/store/supply_index.h"
#include "pitlog/store/upkeep.h"
#include "pitlog/support/id_set.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kFaultsListed = 100;
// A trigger deletes their rows with the game.
constexpr std::array<std::string_view, 3> kTablesAboutGames{"graded", "ply_grade", "correction"};

struct SchemaItem {
  std::string type;
  std::string name;
  std::string sql;
};

// What a new database of its format has, and this one lacks or has otherwise. Users may add things of their own.
std::vector<SchemaItem> altered_items(const Database& database) {
  const Connection& sql = database.sql();
  const Database model = Database::scratch();
  std::vector<SchemaItem> altered;
  for (Statement row = model.sql().query("SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL"); row.step();) {
    if (sql.number("SELECT 1 FROM sqlite_schema WHERE name = ? AND sql = ?", row.text(1), row.text(2))) continue;
    altered.push_back({std::string(row.text(0)), std::string(row.text(1)), std::string(row.text(2))});
  }
  return altered;
}

// `note` gets each fault, and whether it is in what is derived, which rebuilding would mend.
void examine(const Database& database, Checkup& checkup, const std::function<void(std::string, bool)>& note) {
  const Connection& sql = database.sql();
  for (Statement row = sql.query("PRAGMA integrity_check"); row.step();) {
    if (row.text(0) != "ok") note(say("SQLite finds the file damaged: {0}", row.text(0)), false);
  }
  for (const SchemaItem& item : altered_items(database)) {
    note(say("the {0} {1} is missing or altered", item.type, item.name), item.type != "table");
  }
  for (Statement row = sql.query("PRAGMA foreign_key_check"); row.step();) {
    const std::string_view table = row.text(0);
    const bool derived = table == "index_part" || std::ranges::count(kTablesAboutGames, table) > 0;
    note(say("row {0} of {1} refers to a row of {2} that is not there", row.integer(1), table, row.text(2)), derived);
  }
  GradedGames graded(sql);
  const IdSet graded_games = IdSet::of(sql.numbers("SELECT game_id FROM graded"));
  const auto check_grades = [&](const Record& game, std::int64_t id) {
    if (const auto ply = graded_games.contains(id) ? graded.first_disputed_ply(id, game) : std::nullopt) {
      note(say("the grade of game {0}, ply {1}, does not agree with the table solved", id, *ply), false);
    }
    return true;
  };
  checkup.games = check_records(sql, {}, check_grades, [&](const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::error) note(told_in_full(diagnostic), false);
  });
  for (std::string& fault : graded.solved().verify()) note(std::move(fault), false);
  for (std::string& fault : index::verify(sql)) note(std::move(fault), true);
  if (!supply_index::is_sound(sql)) note(say("the index of fingerprints does not match the games"), true);
}

}  // namespace

Checkup check_database(const std::string& path) {
  Checkup checkup;
  const auto note = [&](std::string fault, bool derived) {
    ++checkup.faults;
    if (checkup.faults <= kFaultsListed) checkup.first_faults.push_back(std::move(fault));
    checkup.only_derived = checkup.only_derived && derived;
  };
  try {
    examine(Database::open_to_read(path), checkup, note);
  } catch (const ForeignCodeError& error) {
    note(say("{0}; nothing else was checked", error.what()), true);
  } catch (const DamagedDatabase& damage) {
    const std::string_view text = damage.what();
    note(std::string(text.substr(0, text.rfind("; "))), false);
  }
  return checkup;
}

void rebuild_derived(Database& database) {
  Database::Transaction transaction(database);
  const Connection& sql = database.sql();
  for (const SchemaItem& item : altered_items(database)) {
    const bool derived = item.type != "table" || item.name.starts_with("index_");
    if (derived) sql.execute(fmt::format("DROP {} IF EXISTS {}; {}", item.type, item.name, item.sql));
  }
  for (const std::string_view table : kTablesAboutGames) {
    sql.run(fmt::format("DELETE FROM {} WHERE game_id NOT IN (SELECT id FROM game)", table));
  }
  index::discard(sql);
  index::update(sql);
  supply_index::discard(sql);
  supply_index::update(sql);
  transaction.commit();
}

}  // namespace pitlog
