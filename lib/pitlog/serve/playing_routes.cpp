// A game that is played on the page. It is a recording like one of `pitlog record`, and either can go on with the
// other's.
//
// The server keeps nothing of it between requests. Each change names the version of the game that its browser saw, so
// that of two browsers, or of two clicks, only the first takes effect.
#include <algorithm>
#include <array>
#include <utility>

#include "pitlog/play/recording.h"
#include "pitlog/play/turns.h"
#include "pitlog/records/fingerprint.h"
#include "pitlog/records/spelling.h"
#include "pitlog/render/svg_board.h"
#include "pitlog/render/web_games.h"
#include "pitlog/rules/board_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/rules/repetition.h"
#include "pitlog/serve/form_checks.h"
#include "pitlog/serve/limits.h"
#include "pitlog/serve/routes.h"
#include "pitlog/store/records.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

// No request may start a program, or a search with no end in sight.
bool suits_the_page(const Plan& plan) {
  const auto is_safe = [](const PlayerSpec& player) { return !player.is_program() && player.depth <= kDeepestSearch; };
  return plan.has_person() && std::ranges::all_of(plan.players, is_safe);
}

// Throws Refused unless the page can go on with the game.
Recording recording_of(const Connection& sql, std::int64_t id) {
  const std::optional<Recording> recording = find_recording(sql, id);
  if (!recording) throw Refused(Status::conflict, say("game {0} is not being played", id));
  if (!suits_the_page(Plan(recording->settings))) {
    throw Refused(Status::forbidden, say("game {0} can go on only with `pitlog record --resume`", id));
  }
  return *recording;
}

std::string version_of(const Record& game) { return Fingerprinter().of_all(game).text(); }

Refused out_of_date() { return {Status::conflict, say("the game has changed since this page last saw it")}; }

// For the person who is to move.
void write_options(JsonWriter& json, const Record& game, const Position& position) {
  json.key("legal").begin_array();
  for (const Move move : position.legal_moves()) json.value(to_string(move));
  json.end_array();
  const bool is_third_visit = outcome_by_repetition(game.start(), game.plies).has_value();
  json.field("advice", is_third_visit ? say("This position has come up three times. You may call it a draw.")
                                      : advice_on(position));
}

// A Playing. `plan` is null for a game that is over.
void write_playing(JsonWriter& json, std::int64_t id, const GameView& game, const Plan* plan) {
  const Record& record = game.record();
  const std::size_t last = game.plies();
  const Position& position = game.position(last);
  const Position& before = game.position(last == 0 ? 0 : last - 1);
  write_web_heading(json.begin_object(), id, game);
  json.field("version", version_of(record)).field("story", game.story(last));
  write_board(json.key("board"), position);
  write_board(json.key("before"), before);
  json.key("path").begin_array();
  for (const std::vector<Pit>& lap : last == 0 ? SowingPath() : path_of(before, record.plies.back().move)) {
    json.begin_array();
    for (const Pit pit : lap) json.value(place_of_pit(pit));
    json.end_array();
  }
  json.end_array();
  if (has_ended(record)) {
    json.field("turn", "over");
  } else {
    json.field("turn", is_person(*plan, position.mover()) ? "person" : "computer");
    json.field("can_undo", has_ply_by_person(record, *plan)).key("people").begin_array();
    for (const Side side : {Side::south, Side::north}) {
      if (is_person(*plan, side)) json.value(to_string(side));
    }
    json.end_array();
    if (is_person(*plan, position.mover())) write_options(json, record, position);
  }
  json.end_object();
}

void page_playing(Site& site, const Request& request, JsonWriter& json) {
  const Database database = Database::open_to_read(site.database);
  const std::int64_t id = request.game_id();
  const GameView game = stored_game(database.sql(), id);
  if (has_ended(game.record())) {
    write_playing(json, id, game, nullptr);
    return;
  }
  const Plan plan(recording_of(database.sql(), id).settings);
  write_playing(json, id, game, &plan);
}

void page_unfinished(Site& site, const Request& /*request*/, JsonWriter& json) {
  const Database database = Database::open_to_read(site.database);
  json.begin_array();
  for (const Recording& recording : all_recordings(database.sql())) {
    if (!suits_the_page(Plan(recording.settings))) continue;
    for (const RecordedGame& game : games_of(database.sql(), recording)) {
      if (game.result != Result::unfinished) continue;
      write_web_heading(json.begin_object(), game.id, stored_game(database.sql(), game.id));
      json.end_object();
    }
  }
  json.end_array();
}

void refuse_bot(const PlayerSpec& player) {
  if (player.is_program()) throw Refused(Status::forbidden, say("the page runs no bot; `pitlog record` does"));
}

// A side is a person's name under its own key, or a computer player under `south-computer` or `north-computer`.
std::string player_of(const Request& request, Side side) {
  const std::string key(to_string(side));
  const std::optional<std::string> computer = request.find(key + "-computer");
  std::string who = computer.value_or(request.text(key));
  const PlayerSpec player = PlayerSpec::parse(who);
  refuse_bot(player);
  const bool is_computer = player.kind != PlayerSpec::Kind::person;
  if (is_computer && !computer) throw Error(say("{0} is the name of a computer player; choose another", quote(who)));
  if (!is_computer && computer) throw Error(say("there is no computer player {0}", quote(who)));
  return who;
}

// The page chooses the seed, and repeats it if it gets no answer.
std::optional<std::int64_t> game_begun_with(const Connection& sql, const Tag& seed) {
  for (const Recording& recording : all_recordings(sql)) {
    if (std::ranges::count(recording.settings, seed) == 0) continue;
    const std::vector<RecordedGame> games = games_of(sql, recording);
    if (!games.empty()) return games[0].id;
  }
  return std::nullopt;
}

void refuse_unless_it_suits(const Plan& plan) {
  if (!plan.has_person()) throw Error(say("at least one of the players must be a person"));
  for (const PlayerSpec& player : plan.players) refuse_bot(player);
  if (!suits_the_page(plan)) throw Error(say("here the computer searches at most {0} deep", kDeepestSearch));
}

void page_start(Site& site, const Request& request, JsonWriter& json) {
  const std::lock_guard turn(site.entering);
  Recording recording{0, settle_chances()};
  for (const char* key : {"rules", "event", "round", "seed"}) {
    if (const auto value = request.find(key)) recording.settings.push_back({key, *value});
  }
  const std::array players{player_of(request, Side::south), player_of(request, Side::north)};
  recording.settings.insert(recording.settings.end(), {{"south", players[0]}, {"north", players[1]}});
  const Plan plan(recording.settings);
  refuse_unless_it_suits(plan);
  Database database = Database::open_to_write(site.database);
  if (const auto begun = game_begun_with(database.sql(), {"seed", request.text("seed")})) {
    write_playing(json, *begun, stored_game(database.sql(), *begun), &plan);
    return;
  }
  check_names(database.sql(), request, players[0], players[1]);
  PersonsGame game(database, recording, plan);
  game.save(game.record());
  write_playing(json, game.id(), GameView(game.record()), &plan);
}

// Goes on with a game that is not being played: one that is paired, was imported unfinished, or ended by mistake.
void page_take_up(Site& site, const Request& request, JsonWriter& json) {
  const std::lock_guard turn(site.entering);
  const std::int64_t id = request.game_id();
  Database database = Database::open_to_write(site.database);
  Record game = stored_game(database.sql(), id).record();
  if (has_ended(game) || !find_recording(database.sql(), id)) {
    Recording recording{0, settle_chances()};
    recording.settings.insert(recording.settings.end(),
                              {{"rules", game.rules.name()}, {"south", game.south}, {"north", game.north}});
    const Plan plan(recording.settings);
    refuse_unless_it_suits(plan);
    take_back_ending(game, plan);
    if (has_ended(game)) throw Error(say("There is no move to take back."));
    PersonsGame(database, recording, id).save(game);
  }
  json.begin_object().end_object();
}

// A person may give a game up whatever has been played meanwhile, as while the computer thinks.
enum class Version : std::uint8_t { as_seen, any };

// A stored game that is not over, as one request changes it.
class Sitting {
 public:
  Sitting(const Site& site, const Request& request, Version version = Version::as_seen)
      : database_(Database::open_to_write(site.database)),
        recording_(recording_of(database_.sql(), request.game_id())),
        plan_(recording_.settings),
        saved_(database_, recording_, plan_),
        game_(saved_.record()) {
    if (has_ended(game_)) throw out_of_date();
    if (version == Version::as_seen && request.required("version") != version_of(game_)) throw out_of_date();
  }

  [[nodiscard]] Record& game() { return game_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] Position position() const { return game_.position_after(game_.plies.size()); }
  void expect_person(bool wanted) const {
    if (is_person(plan_, position().mover()) == wanted) return;
    throw Refused(Status::conflict, wanted ? say("the computer is to move") : say("a person is to move"));
  }

  // What is written is on the disk.
  void save_and_write(JsonWriter& json) {
    unless_changed([&] { saved_.save(game_); });
    write_playing(json, saved_.id(), GameView(saved_.record()), &plan_);
  }
  void discard() {
    unless_changed([&] { saved_.discard(); });
  }

 private:
  static void unless_changed(const std::function<void()>& change) {
    try {
      change();
    } catch (const ChangedMeanwhile&) {
      throw out_of_date();
    }
  }

  Database database_;
  Recording recording_;
  Plan plan_;
  PersonsGame saved_;
  Record game_;
};

void page_move(Site& site, const Request& request, JsonWriter& json) {
  Sitting sitting(site, request);
  sitting.expect_person(true);
  const std::string text = request.required("move");
  const std::optional<Move> move = Move::parse(text);
  if (!move) throw Error(say("{0} is not a move", quote(text)));
  if (!sitting.position().is_legal(*move)) throw Refused(Status::at_fault, explain_refusal(sitting.position(), *move));
  add_ply(sitting.game(), {*move, {}});
  sitting.save_and_write(json);
}

void page_reply(Site& site, const Request& request, JsonWriter& json) {
  Sitting sitting(site, request);
  sitting.expect_person(false);
  const PlayerSpec& computer = sitting.plan().players[index_of(sitting.position().mover())];
  add_ply(sitting.game(), site.engine.choose(computer, sitting.game(), sitting.plan().seed));
  sitting.save_and_write(json);
}

void page_undo(Site& site, const Request& request, JsonWriter& json) {
  Sitting sitting(site, request);
  if (!take_back(sitting.game(), sitting.plan())) throw Error(say("There is no move to take back."));
  sitting.save_and_write(json);
}

void page_resign(Site& site, const Request& request, JsonWriter& json) {
  Sitting sitting(site, request, Version::any);
  const std::string side = request.required("side");
  const std::optional<Side> loser = parse_side(side);
  if (!loser) throw Error(say("{0} is not a side; write south or north", quote(side)));
  if (!is_person(sitting.plan(), *loser)) throw Error(say("only a person can resign"));
  resign(sitting.game(), *loser);
  sitting.save_and_write(json);
}

void page_abandon(Site& site, const Request& request, JsonWriter& json) {
  Sitting sitting(site, request, Version::any);
  abandon(sitting.game());
  sitting.save_and_write(json);
}

void page_draw(Site& site, const Request& request, JsonWriter& json) {
  Sitting sitting(site, request);
  sitting.expect_person(true);
  if (!offer_draw(sitting.game(), sitting.plan())) {
    throw Error(say("{0} is ahead, and plays on.", side_name(opponent(sitting.position().mover()))));
  }
  sitting.save_and_write(json);
}

// For a game that was begun by mistake.
void page_discard(Site& site, const Request& request, JsonWriter& json) {
  Sitting sitting(site, request);
  if (has_ply_by_person(sitting.game(), sitting.plan())) throw Error(say("a game in which a person has moved is kept"));
  sitting.discard();
  json.begin_object().end_object();
}

void page_hint(Site& site, const Request& request, JsonWriter& json) {
  const GameView game = stored_game(Database::open_to_read(site.database).sql(), request.game_id());
  const bool is_over = has_ended(game.record());
  if (is_over || request.required("version") != version_of(game.record())) throw out_of_date();
  const Choice choice = site.engine.hint(game.record());
  json.begin_object().field("move", to_string(choice.move));
  json.field("words", hint_in_words(game.position(game.plies()), choice)).end_object();
}

}  // namespace

std::span<const Route> playing_routes() {
  using enum Route::Kind;
  static constexpr auto kRoutes = std::to_array<Route>({
      {"/page/unfinished", question, "", page_unfinished},
      {"/page/playing", question, "game", page_playing},
      {"/page/hint", question, "game version", page_hint},
      {"/page/start", change, "seed rules event round south north south-computer north-computer new-south new-north",
       page_start},
      {"/page/take-up", change, "game", page_take_up},
      {"/page/move", change, "game version move", page_move},
      {"/page/reply", change, "game version", page_reply},
      {"/page/undo", change, "game version", page_undo},
      {"/page/resign", change, "game side", page_resign},
      {"/page/abandon", change, "game", page_abandon},
      {"/page/draw", change, "game version", page_draw},
      {"/page/discard", change, "game version", page_discard},
  });
  return kRoutes;
}

}  // namespace pitlog::serve
