#include "pitlog/store/names.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <unordered_map>
#include <utility>

#include "pitlog/store/aliases.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/file.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostSuggestions = 4;
constexpr std::size_t kMostBytesCompared = 200;

// `all` is a query for the names to suggest from.
[[noreturn]] void fail_on_name(const Connection& sql, std::string_view kind, std::string_view name,
                               std::string_view all) {
  const std::string wanted = fold_case(name);
  std::vector<std::pair<std::size_t, std::string>> known;
  for (Statement row = sql.query(all); row.step();) {
    const std::string folded = fold_case(row.text(0)).substr(0, kMostBytesCompared);
    const bool contains_wanted = folded.find(wanted) != std::string::npos;
    known.emplace_back(contains_wanted ? 0 : edit_distance(folded, wanted), row.text(0));
  }
  std::sort(known.begin(), known.end());
  std::vector<std::string> nearest;
  for (std::size_t i = 0; i < std::min(known.size(), kMostSuggestions); ++i) nearest.push_back(quote(known[i].second));
  throw Error(say("{0} has no {1} {2}{3}", sql.name(), kind, quote(name),
                  nearest.empty() ? "" : say("; did you mean {0}?", list_in_words(nearest))));
}

std::string without_last_slash(std::string path) {
  if (path.ends_with('/')) path.pop_back();
  return path;
}

bool end_matches_glob(const std::string& glob, const std::string& path) {
  for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    if (matches_glob(glob, path.substr(slash))) return true;
  }
  return false;
}

}  // namespace

std::string bare_name(std::string_view name) {
  const std::string folded = fold_case(name);
  std::string bare;
  for (std::string_view rest = folded; !rest.empty();) {
    const std::string_view character = rest.substr(0, first_character(rest).size);
    bare += character == "ё" ? "е" : trim_unicode(character);
    rest.remove_prefix(character.size());
  }
  return bare;
}

std::int64_t player_id(const Connection& sql, std::string_view name) {
  const auto id = find_player(sql, name);
  if (!id) fail_on_name(sql, say_as("there is no", "player"), name, "SELECT name FROM player");
  return *id;
}

std::int64_t event_id(const Connection& sql, std::string_view name) {
  const auto id = sql.number("SELECT id FROM event WHERE name = ?", normal_name(name));
  if (!id) fail_on_name(sql, say_as("there is no", "event"), name, "SELECT name FROM event");
  return *id;
}

std::vector<std::int64_t> source_ids(const Connection& sql, const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const std::string whole = without_last_slash(fs::weakly_canonical(fs::absolute(path, ignored), ignored));
  const std::string ending = '/' + without_last_slash(path);

  // From the most exact reading to the loosest. Each has the sources that fit it, by what they were taken for.
  enum Reading { at_path, in_folder, by_glob, by_ending, by_ending_of_folder, by_ending_of_glob, kReadings };
  std::array<std::map<std::string, std::vector<std::int64_t>>, kReadings> found;
  for (Statement row = sql.query("SELECT id, path FROM source WHERE path NOT NULL"); row.step();) {
    const std::string known(row.text(1));
    const auto add = [&](Reading reading, const std::string& meant) {
      found[reading][meant].push_back(row.integer(0));
    };
    const std::size_t folder = known.find(ending + '/');
    if (known == whole) add(at_path, whole);
    if (known.starts_with(whole + '/')) add(in_folder, whole);
    if (matches_glob(whole, known)) add(by_glob, whole);
    if (known.ends_with(ending)) add(by_ending, known);
    if (folder != std::string::npos) add(by_ending_of_folder, known.substr(0, folder + ending.size()));
    if (end_matches_glob(ending, known)) add(by_ending_of_glob, ending);
  }
  for (const auto& meanings : found) {
    if (meanings.size() == 1) return meanings.begin()->second;
    if (meanings.empty()) continue;
    std::vector<std::string> paths;
    for (const auto& [meant, ids] : meanings) paths.push_back(meant);
    throw Error(say("{0} may be {1}; give more of the path", quote(path), list_in_words(paths)));
  }
  fail_on_name(sql, say_as("there is no", "source"), path, "SELECT DISTINCT path FROM source WHERE path IS NOT NULL");
}

std::int64_t rule_set_id(const Connection& sql, const RuleSet& rules) {
  if (const auto id = find_rule_set(sql, rules)) return *id;
  if (!load_rule_sets(sql).empty())
    fail_on_name(sql, say_as("there is no", "games of"), rules.name(), "SELECT name FROM rule_set");
  return 0;
}

std::map<std::int64_t, std::string> load_players(const Connection& sql) {
  std::map<std::int64_t, std::string> all;
  for (Statement row = sql.query("SELECT id, name FROM player"); row.step();) all.emplace(row.integer(0), row.text(1));
  return all;
}

std::string player_name(const Connection& sql, std::string_view name) {
  return load_players(sql)[player_id(sql, name)];
}

std::optional<std::int64_t> find_player(const Connection& sql, std::string_view name) {
  return sql.number("SELECT player_id FROM alias WHERE name = ?1 UNION ALL SELECT id FROM player WHERE name = ?1",
                    normal_name(name));
}

std::vector<std::int64_t> games_between(const Connection& sql, std::string_view one, std::string_view other) {
  const std::optional<std::int64_t> first = find_player(sql, one);
  const std::optional<std::int64_t> second = find_player(sql, other);
  if (!first || !second || first == second) return {};
  return sql.numbers("SELECT id FROM game WHERE (south_id, north_id) IN (VALUES (?1, ?2), (?2, ?1))", first, second);
}

std::uint64_t rename_player(Change& change, std::string_view from, std::string_view to) {
  const Connection& sql = change.sql();
  const std::int64_t old_id = player_id(sql, from);
  const std::string old_name = player_name(sql, from);
  const std::string name = normal_name(to);
  if (name.empty() || find_invalid_utf8(name) != std::string_view::npos) throw Error(quote(to) + " cannot be a name");
  // Renaming back gives the alias up; renaming to another player's alias means that player.
  sql.run("DELETE FROM alias WHERE name = ? AND player_id = ?", name, old_id);
  const std::optional<std::int64_t> new_id = find_player(sql, name);
  if (new_id == old_id) return 0;
  const std::vector<std::int64_t> games = sql.numbers("SELECT id FROM game WHERE ? IN (south_id, north_id)", old_id);
  if (new_id) {
    Statement give(sql,
                   "UPDATE game SET south_id = iif(south_id = ?1, ?2, south_id), "
                   "north_id = iif(north_id = ?1, ?2, north_id) WHERE id = ?3");
    for (const std::int64_t game : games) {
      give.with(old_id, new_id, game).run();
      change.write_notes_if_many();
    }
    sql.run("UPDATE alias SET player_id = ?2 WHERE player_id = ?1", old_id, new_id);
    sql.run("DELETE FROM player WHERE id = ?", old_id);
  } else {
    // The player keeps the id, so no game changes and the index stands.
    sql.run("UPDATE player SET name = ? WHERE id = ?", name, old_id);
  }
  sql.run("INSERT INTO alias (name, player_id) VALUES (?, ?)", old_name, new_id.value_or(old_id));
  return games.size();
}

Namesakes::Namesakes(const Connection& sql) : sql_(sql) {
  const Aliases aliases(sql);
  for (const auto& [alias, name] : aliases.all()) known_.emplace(bare_name(alias), name);
  for (const auto& [id, name] : load_players(sql)) known_.emplace(bare_name(name), name);
}

std::optional<std::string> Namesakes::of(std::string_view name) const {
  const auto known = known_.find(bare_name(name));
  return known == known_.end() || find_player(sql_, name) ? std::nullopt : std::optional(known->second);
}

NewPlayers::NewPlayers(const Connection& sql)
    : sql_(sql), last_old_player_(sql.number("SELECT max(id) FROM player").value_or(0)) {}

std::vector<Namesake> NewPlayers::namesakes() const {
  std::vector<Namesake> namesakes;
  if (!sql_.number("SELECT 1 FROM player WHERE id > ?", last_old_player_)) return namesakes;
  std::unordered_map<std::string, std::string> known;  // each player, by the bare form of each of their names
  const Aliases aliases(sql_);
  for (const auto& [alias, name] : aliases.all()) known.emplace(bare_name(alias), name);
  for (Statement row = sql_.query("SELECT id, name FROM player ORDER BY id"); row.step();) {
    const auto [first, is_first] = known.emplace(bare_name(row.text(1)), row.text(1));
    if (!is_first && row.integer(0) > last_old_player_) namesakes.push_back({std::string(row.text(1)), first->second});
  }
  return namesakes;
}

void drop_unused_names(const Connection& sql) {
  sql.execute(R"(
    DELETE FROM player WHERE id NOT IN (
      SELECT south_id FROM game WHERE south_id NOT NULL UNION SELECT north_id FROM game WHERE north_id NOT NULL
      UNION SELECT player_id FROM alias);
    DELETE FROM event WHERE id NOT IN (SELECT event_id FROM game WHERE event_id NOT NULL);
    DELETE FROM rule_set WHERE id NOT IN (SELECT rule_set_id FROM game UNION SELECT rule_set_id FROM index_part))");
}

}  // namespace pitlog
