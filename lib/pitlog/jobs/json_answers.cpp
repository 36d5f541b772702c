#include "pitlog/jobs/json_answers.h"

#include "pitlog/base/unicode.h"
#include "pitlog/render/games_view.h"
#include "pitlog/render/players_view.h"
#include "pitlog/render/standings_view.h"
#include "pitlog/render/summary_view.h"

namespace pitlog {

void write_json_answer(JsonWriter& json, const Connection& sql, std::string_view name, const OpeningsQuestion& question,
                       std::size_t limit) {
  const Filter& filter = question.filter;
  if (name == "openings") {
    write_openings(json, ask_openings(sql, question, /*split=*/false));
  } else if (name == "games") {
    GameSearch search;
    search.filter = filter;
    if (!question.spec.empty()) search.positions = positions_asked_about(sql, filter, question.spec);
    write_games(json, sql, search, find_games(sql, search), limit);
  } else if (name == "summary") {
    write_summaries(json, summarise(sql, filter));
  } else if (name == "players") {
    write_players(json, ask_players(sql, filter));
  } else if (name == "standings") {
    write_standings(json, rank_players(load_pairings(sql, for_whole_table(sql, filter))));
  } else if (name == "ratings") {
    write_ratings(json, rate(load_pairings(sql, for_whole_table(sql, filter)), std::nullopt));
  } else {
    throw Error("the questions are openings, games, summary, players, standings and ratings, not " + quote(name));
  }
}

}  // namespace pitlog
