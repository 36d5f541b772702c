// Joins one database into another.
#include <map>
#include <unordered_map>
#include <utility>

#include "pitlog/records/fingerprint.h"
#include "pitlog/store/game_writer.h"
#include "pitlog/store/records.h"
#include "pitlog/store/sources.h"
#include "pitlog/store/upkeep.h"

namespace pitlog {
namespace {

// All the source's games will be here, so its log counts as imported. Its path is kept unless a log here has it.
std::int64_t adopt_source(const Connection& sql, const Connection& other, std::int64_t id) {
  Source source;
  if (Statement row = other.query("SELECT path, games, digest, digest_before_last FROM source WHERE id = ?", id);
      row.step()) {
    if (!row.is_null(0) && !latest_source_at(sql, std::string(row.text(0)))) source.path = row.text(0);
    source.games = static_cast<std::uint64_t>(row.integer(1));
    if (!row.is_null(2)) source.digest = row.text(2);
    if (!row.is_null(3)) source.digest_before_last = row.text(3);
  }
  save_source(sql, source);
  return source.id;
}

void copy_aliases_and_values(const Connection& sql, const Connection& other) {
  for (const auto& [alias, name] : load_aliases(other)) {
    sql.run(
        "INSERT OR IGNORE INTO alias SELECT ?1, id FROM player WHERE name = ?2 AND ?1 NOT IN (SELECT name FROM player)",
        alias, name);
  }
  Statement insert(sql, "INSERT OR IGNORE INTO solved VALUES (?, ?, ?, nullif(?, ''))");
  for (Statement row = other.query("SELECT rules, position, value, best FROM solved"); row.step();) {
    insert.with(row.text(0), row.text(1), row.integer(2), row.text(3)).run();
  }
}

}  // namespace

std::pair<std::uint64_t, std::uint64_t> merge_into(const Connection& sql, const Connection& other) {
  Fingerprinter fingerprinter;
  const auto digest_of = [&](const Record& game) {
    return fingerprinter.with_notes(fingerprinter.of_game(game), game);
  };
  std::unordered_map<Digest, std::uint32_t, DigestHash> unmatched;
  for_each_record(sql, {}, [&](const Record& game, std::int64_t /*id*/) { return ++unmatched[digest_of(game)] > 0; });

  const auto aliases = load_aliases(sql);
  GameWriter writer(sql);
  Statement source_of(other, "SELECT source_id FROM game WHERE id = ?");
  std::map<std::int64_t, std::int64_t> sources;
  std::pair<std::uint64_t, std::uint64_t> counts;
  for_each_record(other, {}, [&](Record& game, std::int64_t id) {
    ++counts.first;
    for (std::string* name : {&game.south, &game.north}) {
      if (const auto alias = aliases.find(*name); alias != aliases.end()) *name = alias->second;
    }
    if (const auto twin = unmatched.find(digest_of(game)); twin != unmatched.end() && twin->second > 0) {
      --twin->second;
      return true;
    }
    source_of.with(id).step();
    std::int64_t& source = sources[source_of.integer(0)];
    if (source == 0) source = adopt_source(sql, other, source_of.integer(0));
    writer.append(game, source);
    ++counts.second;
    return true;
  });
  copy_aliases_and_values(sql, other);
  return counts;
}

}  // namespace pitlog
