// Games that are not played on the page: entering one, correcting one, grading one, and pairing a round of them.
#include <fmt/format.h>

#include <array>

#include "pitlog/identity/correction.h"
#include "pitlog/identity/paired_games.h"
#include "pitlog/play/recording.h"
#include "pitlog/queries/filters.h"
#include "pitlog/records/typed_game.h"
#include "pitlog/serve/faults.h"
#include "pitlog/serve/form_checks.h"
#include "pitlog/serve/routes.h"
#include "pitlog/stats/next_round.h"
#include "pitlog/store/aliases.h"
#include "pitlog/store/change_log.h"
#include "pitlog/store/names.h"
#include "pitlog/store/records.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

void write_saved(JsonWriter& json, std::int64_t id, const Faults& faults) {
  json.begin_object().field("game", id);
  faults.write(json);
  json.end_object();
}

// Of the same players, day and round, and with the same result and moves; or kNoGame.
std::int64_t same_result(const Connection& sql, const Record& game) {
  if (!find_player(sql, game.south) || !find_player(sql, game.north)) return kNoGame;
  Filter filter;
  filter.south = game.south;
  filter.north = game.north;
  filter.result = game.result;
  std::int64_t found = kNoGame;
  for_each_record(sql, filter, [&](const Record& stored, std::int64_t id) {
    const bool may_be_same_play = stored.plies.empty() || game.plies.empty() || stored.plies == game.plies;
    if (stored.date == game.date && stored.round == game.round && may_be_same_play) found = id;
    return found == kNoGame;
  });
  return found;
}

Refused entered_before(std::int64_t id) {
  return question_with(say("Game {0} has the same players, day and result, and nothing is stored.", id),
                       {{say("They played again: save it as another game"), {"another", "true"}}});
}

void refuse_if_no_result(const Record& game, const Request& request) {
  if (game.result != Result::unfinished || !game.termination.empty()) return;
  if (game.plies.empty()) throw fault_in_field("result", say("Give the result, the score or the moves."));
  if (!request.text("result").empty()) return;
  throw question_with(say("The moves stop before the end, and there is no result. Add the rest, or choose the result."),
                      {{say("Save it as unfinished"), {"result", "*"}}});
}

void correct_game(Database& database, std::int64_t id, const std::vector<Tag>& parts, JsonWriter& json) {
  Faults faults;
  const std::string command = fmt::format("serve: correct game {}", id);
  if (!set_parts(database, command, id, parts, faults.report()).valid) throw not_valid(faults);
  write_saved(json, id, faults);
}

// `form` is a key that the page repeats if it gets no answer. It is kept in the log of changes.
void page_enter(Site& site, const Request& request, JsonWriter& json) {
  const std::lock_guard turn(site.entering);
  Faults faults;
  Database database = Database::open_to_write(site.database);
  const Connection& sql = database.sql();
  const std::string command = "serve: enter a game, by form " + shell_word(request.required("form"));
  const std::int64_t change = sql.number("SELECT id FROM change WHERE command = ?", command).value_or(0);
  if (const std::vector<std::int64_t> sent = games_added_by(sql, change); !sent.empty()) {
    return write_saved(json, sent[0], faults);
  }

  check_names(sql, request, request.required("south"), request.required("north"));
  std::vector<Tag> parts = parts_in_form(request);
  // What the form leaves empty stays as a pairing has it.
  std::erase_if(parts, [](const Tag& part) { return part.value.empty(); });
  std::vector<Tag> tags = parts;
  std::erase_if(tags, [](const Tag& part) { return part.name == "moves"; });
  std::optional<Record> game = game_from_moves(request.text("moves"), tags, {}, faults.report());
  if (!game) throw not_valid(faults);
  refuse_if_no_result(*game, request);
  Aliases(sql).apply(*game);
  if (const std::int64_t pairing = pairing_for(sql, *game); pairing != kNoGame) {
    return correct_game(database, pairing, parts, json);
  }
  const bool is_another = request.find("another").has_value();
  const std::int64_t same = is_another ? kNoGame : same_result(sql, *game);
  if (same != kNoGame) throw entered_before(same);
  const EnteredGames entered = enter_games(database, command, {*game}, is_another);
  if (!entered.are_new) throw entered_before(entered.first);
  write_saved(json, entered.first, faults);
}

void page_correct(Site& site, const Request& request, JsonWriter& json) {
  const std::int64_t id = request.game_id();
  Database database = Database::open_to_write(site.database);
  const Record stored = stored_game(database.sql(), id).record();
  check_names(database.sql(), request, request.find("south").value_or(stored.south),
              request.find("north").value_or(stored.north));
  correct_game(database, id, parts_in_form(request), json);
}

void page_grade(Site& site, const Request& request, JsonWriter& json) {
  Database database = Database::open_to_write(site.database);
  site.engine.grade(database, request.game_id());
  json.begin_object().end_object();
}

// `round` is the one that the page expects, so that a second click or browser pairs no further round.
void page_pair(Site& site, const Request& request, JsonWriter& json) {
  const std::lock_guard turn(site.entering);
  Database database = Database::open_to_write(site.database);
  RoundRequest wanted{
      {}, parse_player_list(request.text("players") + '\n'), pairing_system_named(request.text("system"))};
  wanted.filter.event = request.text("event");
  if (trim_unicode(request.text("event")).empty()) throw fault_in_field("event", say("the tournament needs a name"));
  if (wanted.players.size() < 2) throw fault_in_field("players", say("a round needs two players or more"));
  NextRound next = pair_next_round(database.sql(), wanted);
  if (std::to_string(next.round) != request.required("round")) {
    throw Refused(Status::conflict, say("{0} is already at round {1}", next.event, next.round - 1));
  }
  if (const auto rules = request.find("rules")) next.rules = RuleSet::parse(*rules);
  std::vector<Record> games = next.games();
  for (Record& game : games) game.date = parse_date_limit(request.required("date"));
  enter_games(database, fmt::format("serve: pair round {} of {}", next.round, next.event), games, /*are_others=*/true);
  json.begin_object().field("event", next.event).end_object();
}

}  // namespace

std::span<const Route> entering_routes() {
  using enum Route::Kind;
  static constexpr auto kRoutes = std::to_array<Route>({
      {"/page/enter", change,
       "form another new-south new-north rules south north date event round result score termination moves",
       page_enter},
      {"/page/correct", change,
       "game new-south new-north rules south north date event round result score termination moves", page_correct},
      {"/page/grade", change, "game", page_grade},
      {"/page/pair", change, "event round players system rules date", page_pair},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
