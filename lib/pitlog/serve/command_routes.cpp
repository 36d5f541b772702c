// The documented routes. Each gives what its command gives with --format json.
#include <algorithm>
#include <array>
#include "pitlog/analysis/positions.h"
#include "pitlog/queries/question.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/serve/limits.h"
#include "pitlog/serve/routes.h"
#include "pitlog/store/database.h"

namespace pitlog::serve {
namespace {

constexpr std::string_view kStats = "/api/stats/";

void stats(Site& site, const Request& request, JsonWriter& json) {
  const std::string name = request.path.substr(kStats.size());
  const std::unique_ptr<Question> question = make_question(name);
  // No request may have the server look at the disk.
  question->options.all.remove_if([](const Option& option) { return option.value == "PATH"; });
  Flags given = request.flags();
  if (name == "games") {
    const std::optional<std::string> limit = request.find("limit");
    if (limit) parse_number(*limit, 0, kLongestList);
    if (!limit) given.emplace_back("limit", std::to_string(kLongestList));
  }
  question->options.read(given);
  std::unique_lock turn(site.tallying, std::defer_lock);
  if (question->reads_every_game()) turn.lock();
  const Database database = Database::open_to_count(site.database);
  question->ask(database.sql());
  question->write(json);
}

void replay(Site& site, const Request& request, JsonWriter& json) {
  stored_game(Database::open_to_read(site.database).sql(), request.game_id()).write_json(json, std::nullopt);
}

void analyze_position(Site& site, const Request& request, JsonWriter& json) {
  PositionQuestion question;
  question.time = std::chrono::seconds(1);
  Options options;
  question.add_options(options);
  options.read(request.flags());
  if (question.time > kLongestAnalysis)
    throw Error(say("time: here an analysis may take up to {0} seconds", kLongestAnalysis.count()));
  write_analysis(json, site.engine.analyse(question.position(), question.time, question.value_only));
}

}  // namespace

const Route* find_command_route(std::string_view path) {
  using enum Route::Kind;
  static constexpr auto kRoutes = std::to_array<Route>({
      {kStats, described, "", stats},
      {"/api/replay", question, "game", replay},
      {"/api/analyze/position", described, "", analyze_position},
  });
  if (path.starts_with(kStats)) {
    static const auto questions = all_questions();
    const auto is_named = [&](const auto& each) { return each->name == path.substr(kStats.size()); };
    return std::ranges::any_of(questions, is_named) ? kRoutes.data() : nullptr;
  }
  const auto* const found = std::ranges::find(kRoutes, path, &Route::path);
  return found == kRoutes.end() ? nullptr : found;
}

}  // namespace pitlog::serve
