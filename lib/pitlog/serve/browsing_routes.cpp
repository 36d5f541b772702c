// What the page needs besides the answers of the documented routes. render/web/types.d.ts describes the answers.
#include <fmt/format.h>

#include <array>

#include "pitlog/games/catalogue.h"
#include "pitlog/play/plan.h"
#include "pitlog/queries/filters.h"
#include "pitlog/queries/report.h"
#include "pitlog/queries/selection.h"
#include "pitlog/render/web_games.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/serve/limits.h"
#include "pitlog/serve/routes.h"
#include "pitlog/store/change_log.h"
#include "pitlog/store/recordings.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/messages.h"

namespace pitlog::serve {
namespace {

void page_contents(Site& site, const Request& /*request*/, JsonWriter& json) {
  const std::lock_guard turn(site.tallying);
  const Database database = Database::open_to_count(site.database);
  const Contents contents = contents_of(database.sql(), {});
  json.begin_object().field("title", title_of_page(site.title, contents, database.sql()));
  write_contents(json, contents);
  json.field("usual_rules", default_rules().name());
  const std::int64_t last_game = database.sql().number("SELECT max(id) FROM game").value_or(0);
  const std::optional<Recording> recording = find_recording(database.sql(), last_game);
  json.field("is_being_played", recording && Plan(recording->settings).has_person()).end_object();
}

// It differs once the games may have changed, so the page knows when to ask for the contents again.
void page_version(Site& site, const Request& /*request*/, JsonWriter& json) {
  const Database database = Database::open_to_read(site.database);
  std::string version = std::to_string(next_game_number(database.sql()));
  for (const LoggedChange& change : latest_changes(database.sql(), 1)) {
    version += fmt::format(" {} {} {}", change.id, change.time, change.command);
  }
  json.begin_object().field("version", Digest::of(version).text()).end_object();
}

void page_report(Site& site, const Request& request, JsonWriter& json) {
  Selection selection;
  ReportOptions report;
  Options options;
  selection.add_options(options);
  report.add_options(options);
  options.read(request.flags());
  const std::lock_guard turn(site.tallying);
  const Database database = Database::open_to_count(site.database);
  report.filter = selection.resolve(database.sql());
  report.selection = selection.phrases;
  report.title = site.title;
  json.begin_object().field("html", make_report(database.sql(), report)).end_object();
}

void page_puzzles(Site& site, const Request& request, JsonWriter& json) {
  Filter filter;
  PuzzleOptions puzzles;
  Options options;
  add_filters(options, filter);
  puzzles.add_options(options);
  options.read(request.flags());
  puzzles.is_sample = true;
  puzzles.missed_only = filter.player.has_value();
  puzzles.limit = kPuzzlesOnPage;
  site.engine.write_puzzles(Database::open_to_read(site.database).sql(), filter, puzzles,
                            json.begin_object().key("puzzles"));
  json.end_object();
}

void page_picture(Site& /*site*/, const Request& request, JsonWriter& json) {
  write_web_picture(json, RuleSet::parse(request.required("rules")));
}

void page_game(Site& site, const Request& request, JsonWriter& json) {
  const std::int64_t id = request.game_id();
  write_web_game(json, id, stored_game(Database::open_to_read(site.database).sql(), id));
}

}  // namespace

std::span<const Route> browsing_routes() {
  using enum Route::Kind;
  static constexpr auto kRoutes = std::to_array<Route>({
      {"/page/contents", question, "", page_contents},
      {"/page/version", question, "", page_version},
      {"/page/report", question, "rules event since until change-since short-names", page_report},
      {"/page/puzzles", question, "rules event since until player kind seed", page_puzzles},
      {"/page/picture", question, "rules", page_picture},
      {"/page/game", question, "game", page_game},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
