// What the page needs besides the answers of the documented routes. render/web/types.d.ts describes the answers.
#include <algorithm>
#include <array>
#include <utility>

#include "pitlog/games/catalogue.h"
#include "pitlog/play/plan.h"
#include "pitlog/queries/report.h"
#include "pitlog/render/web_games.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/serve/routes.h"
#include "pitlog/store/recordings.h"
#include "pitlog/support/messages.h"

namespace pitlog::serve {
namespace {

// For a new game: those that were played here, and then the usual ones.
void write_rules_to_choose(JsonWriter& json, std::vector<RuleSet> rule_sets) {
  const auto offer = [&](const RuleSet& rules) {
    if (std::ranges::count(rule_sets, rules) == 0) rule_sets.push_back(rules);
  };
  offer(default_rules());
  for (const Preset& preset : presets()) offer(RuleSet::parse(preset.name));
  for (const GameFacts& facts : kAllFacts) {
    for (const std::string_view name : catalogue_of(facts.game).common_variants) offer(RuleSet::parse(name));
  }
  json.key("offered").begin_array();
  for (const RuleSet& rules : rule_sets) {
    json.begin_object().field("rules", rules.name()).field("game", say(facts_of(rules).title)).end_object();
  }
  json.end_array();
}

void page_contents(Site& site, const Request& /*request*/, JsonWriter& json) {
  const std::lock_guard turn(site.tallying);
  const Database database = Database::open_to_count(site.database);
  const Contents contents = contents_of(database.sql(), {});
  json.begin_object().field("title", title_of_page(site.title, contents, database.sql()));
  write_contents(json, contents);
  write_rules_to_choose(json, contents.rule_sets);
  const std::int64_t last_game = database.sql().number("SELECT max(id) FROM game").value_or(0);
  const std::optional<Recording> recording = find_recording(database.sql(), last_game);
  json.field("is_being_played", recording && Plan(recording->settings).has_person()).end_object();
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
      {"/page/picture", question, "rules", page_picture},
      {"/page/game", question, "game", page_game},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
