// What a report has in it, the served page asks for here. render/web/types.d.ts describes the answers.
#include <algorithm>
#include <array>
#include <utility>

#include "pitlog/jobs/questions.h"
#include "pitlog/jobs/report.h"
#include "pitlog/play/plan.h"
#include "pitlog/render/players_view.h"
#include "pitlog/render/web_games.h"
#include "pitlog/render/web_tables.h"
#include "pitlog/rules/catalogue.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/serve/routes.h"
#include "pitlog/stats/game_search.h"
#include "pitlog/stats/latest_games.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/names.h"
#include "pitlog/store/recordings.h"
#include "pitlog/store/subject.h"
#include "pitlog/text/messages.h"

namespace pitlog::serve {
namespace {

constexpr std::int64_t kMostGamesListed = 100;

// The page has one filter more than the commands: graded=yes or graded=no.
Filter filter_of_page(const Connection& sql, const Request& request) {
  Filter filter = request.filter();
  const std::optional<std::string> graded = request.find("graded");
  if (!graded) return filter;
  if (graded == "yes") return only_graded(sql, filter);
  if (graded != "no") throw Error(say("graded is yes or no"));
  if (filter.ids) throw Error(say("graded=no cannot go with a list of ids"));
  const std::vector<std::int64_t> ids = sql.numbers("SELECT game_id FROM graded");
  if (!ids.empty()) filter.ids = IdRanges::of(ids).complement();
  return filter;
}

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
  write_web_contents(json, contents);
  write_rules_to_choose(json, contents.rule_sets);
  const std::int64_t last_game = database.sql().number("SELECT max(id) FROM game").value_or(0);
  const std::optional<Recording> recording = find_recording(database.sql(), last_game);
  json.field("is_being_played", recording && Plan(recording->settings).has_person()).end_object();
}

void page_board(Site& /*site*/, const Request& request, JsonWriter& json) {
  write_web_board(json, RuleSet::parse(request.required("rules")));
}

void page_ranking(Site& site, const Request& request, JsonWriter& json) {
  const std::lock_guard turn(site.tallying);
  Ranking ranking(load_pairings(Database::open_to_count(site.database).sql(), request.filter()));
  ranking.shorten(Ranking::kMostPlayers);
  write_web_ranking(json, ranking);
}

void page_player(Site& site, const Request& request, JsonWriter& json) {
  const std::lock_guard turn(site.tallying);
  const Database database = Database::open_to_count(site.database);
  const std::string name = player_name(database.sql(), request.required("player"));
  PlayerTable table = ask_players(database.sql(), request.filter());
  std::erase_if(table.players, [&](const PlayerRecord& player) { return player.name != name; });
  write_players(json, table);
}

void page_summary(Site& site, const Request& request, JsonWriter& json) {
  const std::lock_guard turn(site.tallying);
  Filter filter = request.filter();
  filter.rules = RuleSet::parse(request.required("rules"));
  std::vector<Summary> summaries = summarise(Database::open_to_count(site.database).sql(), filter);
  summaries.resize(1);  // an empty one, if no game passes
  write_web_summary(json, summaries[0]);
}

void add_unplayed_moves(OpeningNode& node) {
  for (const Move move : node.position.legal_moves()) {
    if (std::ranges::count(node.rows, move, &OpeningRow::move) == 0) node.rows.push_back({move, {}, {}, {}});
  }
}

// The position before the last of its moves, if it has any.
std::optional<Position> position_before(PositionSpec spec, const RuleSet& rules) {
  if (spec.moves.empty()) return std::nullopt;
  const std::size_t gap = spec.moves.rfind(' ');
  spec.moves.resize(gap == std::string::npos ? 0 : gap);
  return spec.resolve(rules);
}

void page_opening(Site& site, const Request& request, JsonWriter& json) {
  const Database database = Database::open_to_count(site.database);
  const Position position = request.spec().resolve(RuleSet::parse(request.required("rules")));
  PositionSearch search(database.sql(), filter_of_page(database.sql(), request));
  std::vector<OpeningNode> nodes{make_node(position, search.find({position})[0], {})};
  add_unplayed_moves(nodes[0]);
  add_perfect_values(database.sql(), nodes);
  json.begin_object().field("position", position.text());
  json.field("before", position_before(request.spec(), position.rules()).value_or(position).text());
  write_web_opening(json.key("opening").begin_object(), nodes[0]);
  json.end_object().end_object();
}

void page_games(Site& site, const Request& request, JsonWriter& json) {
  const Database database = Database::open_to_count(site.database);
  const Connection& sql = database.sql();
  LatestGamesQuestion question;
  question.filter = filter_of_page(sql, request);
  question.before = request.number("before", 1, INT64_MAX).value_or(INT64_MAX);
  question.count = static_cast<std::size_t>(request.number("count", 1, kMostGamesListed).value_or(kMostGamesListed));
  GameSearch search;  // for the ply at which each is to open
  search.filter = question.filter;
  if (!request.spec().empty()) {
    question.reached = request.spec().resolve(RuleSet::parse(request.required("rules")));
    search.positions = {*question.reached};
  }
  const Subject subject(sql, search.filter);
  const LatestGames latest = latest_games(sql, question);
  json.begin_object().field("total", latest.total).key("games").begin_array();
  for (const std::int64_t id : latest.ids) {
    const GameView game = stored_game(sql, id);
    write_web_heading(json.begin_object(), id, game);
    const Highlights highlights = highlights_of(search, subject.sides_in(game.record()), game.record(), game.grades());
    json.field("ply", highlights.ply.value_or(0)).end_object();
  }
  json.end_array().end_object();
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
      {"/page/board", question, "rules", page_board},
      {"/page/ranking", filtered_question, "rules", page_ranking},
      {"/page/player", filtered_question, "rules", page_player},
      {"/page/summary", filtered_question, "rules", page_summary},
      {"/page/opening", filtered_question, "rules moves position graded", page_opening},
      {"/page/games", filtered_question, "rules moves position graded before count", page_games},
      {"/page/game", question, "game", page_game},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
