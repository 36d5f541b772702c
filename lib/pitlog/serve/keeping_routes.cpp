// Keeps the collection in order: deletes a game, renames or joins players, and lists and takes back changes.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "pitlog/records/spelling.h"
#include "pitlog/serve/faults.h"
#include "pitlog/serve/routes.h"
#include "pitlog/store/change_log.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/names.h"
#include "pitlog/store/upkeep.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

// A SomeGames.
void write_some_games(JsonWriter& json, std::span<const std::int64_t> games) {
  constexpr std::size_t kGamesNamed = 20;
  json.begin_object().field("total", games.size());
  json.array("ids", games.first(std::min(games.size(), kGamesNamed))).end_object();
}

// A game that is gone already is no fault: the answer to the first request may have been lost.
void page_delete(Site& site, const Request& request, JsonWriter& json) {
  const std::int64_t id = request.game_id();
  Database database = Database::open_to_write(site.database);
  Change change(database, fmt::format("serve: delete game {}", id));
  if (database.sql().number("SELECT 1 FROM game WHERE id = ?", id)) {
    delete_games(change, {&id, 1});
    index::update(database.sql());
    change.commit({.removed = 1});
  }
  json.begin_object().end_object();
}

// What renaming would do.
void page_renaming(Site& site, const Request& request, JsonWriter& json) {
  const Database database = Database::open_to_read(site.database);
  const Connection& sql = database.sql();
  const std::string from = request.required("from");
  const std::string to = normal_name(request.text("to"));
  if (to.empty() || means_nobody(to)) throw fault_in_field("to", say("a name is missing"));
  const std::optional<std::int64_t> other = find_player(sql, to);
  json.begin_object().field("joins", other && *other != player_id(sql, from));
  write_some_games(json.key("meetings"), games_between(sql, from, to));
  json.end_object();
}

void page_rename(Site& site, const Request& request, JsonWriter& json) {
  const std::string from = request.required("from");
  const std::string to = request.required("to");
  Database database = Database::open_to_write(site.database);
  // A name that is already an alias is left alone, so a request that is sent again changes nothing.
  if (player_name(database.sql(), from) == normal_name(from)) {
    Change change(database, fmt::format("serve: rename {} → {}", printable(from), printable(to)));
    const std::uint64_t games = rename_player(change, from, to);
    index::update(database.sql());
    change.commit({.changed = games});
  }
  json.begin_object().field("player", player_name(database.sql(), to)).end_object();
}

void page_changes(Site& site, const Request& /*request*/, JsonWriter& json) {
  constexpr std::int64_t kChangesListed = 50;
  const Database database = Database::open_to_read(site.database);
  const std::vector<LoggedChange> changes = latest_changes(database.sql(), kChangesListed);
  json.begin_object().field("total", describe_past(database.sql()).changes).key("changes").begin_array();
  for (const LoggedChange& change : changes) {
    json.begin_object().field("id", change.id).field("time", change.time).field("command", change.command);
    json.field("added", change.counts.added).field("changed", change.counts.changed);
    json.field("removed", change.counts.removed).end_object();
  }
  json.end_array();
  write_some_games(json.key("added_by_latest"), games_added_by(database.sql(), changes.empty() ? 0 : changes[0].id));
  json.end_object();
}

void page_undo_change(Site& site, const Request& request, JsonWriter& json) {
  Database database = Database::open_to_write(site.database);
  if (!undo_latest_change(database, parse_number(request.required("change"), 1, INT64_MAX))) {
    throw Refused(Status::conflict, say("that is no longer the latest change, and nothing is taken back"));
  }
  json.begin_object().end_object();
}

}  // namespace

std::span<const Route> keeping_routes() {
  using enum Route::Kind;
  static constexpr auto kRoutes = std::to_array<Route>({
      {"/page/renaming", question, "from to", page_renaming},
      {"/page/changes", question, "", page_changes},
      {"/page/delete", change, "game", page_delete},
      {"/page/rename", change, "from to", page_rename},
      {"/page/undo-change", change, "change", page_undo_change},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
