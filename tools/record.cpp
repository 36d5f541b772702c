// pitlog record: play and store games, between people, computer players and bots.
#include "pitlog/play/recording.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "common/options.h"
#include "pitlog/analysis/opening_book.h"
#include "pitlog/play/resuming.h"
#include "pitlog/queries/filters.h"
#include "pitlog/records/date.h"
#include "pitlog/records/io.h"
#include "pitlog/records/typed_game.h"
#include "pitlog/render/game_view.h"
#include "pitlog/render/reporter.h"
#include "pitlog/store/records.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/progress.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::string path;
  std::vector<Tag> settings;
  std::optional<DateOrder> date_order;
  std::string openings;
  std::optional<std::string> moves;
  std::vector<Tag> ending;
  bool resume = false;
  bool pools = false;
  std::optional<std::int64_t> game;
  std::string log;
  int threads = 0;
  Presenter presenter;
};

void add_openings_of_file(const std::string& path, std::vector<Tag>& settings) {
  const Plan so_far(settings);
  const RuleSet& rules = so_far.blank.rules;
  if (std::ranges::count(settings, "rules", &Tag::name) == 0) {
    notify(say("{0} is played under {1}; --rules names another rule set", path, rules.name()));
  }
  if (so_far.blank.set_up) notify(say("--position is passed over, since each opening has its own start"));
  for (const Record& opening : read_openings(path, rules, so_far.seed, tell_diagnostic)) {
    settings.push_back({"opening", to_jsonl(opening)});
  }
}

std::vector<Tag> full_settings(const Arguments& given) {
  std::vector<Tag> settings = settle_chances();
  for (Tag setting : given.settings) {
    const auto date = setting.name == "date" ? parse_date(setting.value, given.date_order).date : std::nullopt;
    if (date) setting.value = to_string(*date);
    settings.push_back(std::move(setting));
  }
  if (parse_count(given.openings)) {
    settings.push_back({"openings", given.openings});
  } else if (!given.openings.empty()) {
    add_openings_of_file(given.openings, settings);
  }
  return settings;
}

int enter_from_paper(const Arguments& given, Output& out) {
  ReadOptions options;
  options.date_order = given.date_order;
  std::vector<Tag> tags = given.ending;
  for (const Tag& setting : given.settings) {
    if (setting.name != "tag" && !field_named(setting.name))
      throw Error(fmt::format("--{} does not go with --moves", setting.name));
    tags.push_back(setting.name == "tag" ? parse_tag(setting.value) : setting);
  }
  const auto game = game_from_moves(*given.moves, tags, options, tell_diagnostic);
  if (!game) return kRecordsAtFault;
  Database database = Database::open_or_create(given.path);
  const std::int64_t id = enter_games(database, "record --moves", {*game}, /*are_others=*/true).first;
  given.presenter.present(
      out, [&](Page& page) { show_saved_game(page, GameView(*game), id, {}); },
      [&](JsonWriter& json) { write_saved_game(json, id); });
  return kDone;
}

int play_with_person(Arguments& given, Database& database, Recording& recording, const Plan& plan, BotLog& log,
                     Output& out) {
  // With JSON, the dialogue must not mix with the result.
  const bool wants_json = given.presenter.format() == "json";
  Output dialogue(wants_json ? Output::kStandardError : "-");
  const std::int64_t id = record_dialogue(database, recording, plan, log, {dialogue.wants_colour()}, dialogue);
  dialogue.finish();
  if (wants_json) print_json(out, [&](JsonWriter& json) { write_saved_game(json, id); });
  return kDone;
}

int play_match(const Arguments& given, Database& database, Recording& recording, const Plan& plan, BotLog& log,
               Output& out) {
  Standings standings(plan);
  const auto show = [&] {
    given.presenter.present(
        out, [&](Page& page) { standings.show(page); }, [&](JsonWriter& json) { standings.write(json); });
    out.flush();
  };
  try {
    record_match(database, recording, plan, log, given.threads, standings);
  } catch (const Interrupted&) {
    show();
    throw Error(recording.source == 0
                    ? "interrupted"
                    : "interrupted; the finished games are stored, and --resume goes on with the match");
  }
  show();
  return plan.sprt && standings.score().absentee() != nullptr ? kRecordsAtFault : kDone;
}

int play(Arguments& given, Output& out) {
  if (given.resume && !given.openings.empty()) throw Error("--resume goes on with the stored openings");
  if (given.pools && !given.resume) throw Error("--pool goes with --resume");
  Recording recording;
  if (!given.resume) recording.settings = full_settings(given);
  Database database = given.resume ? Database::open_to_write(given.path) : Database::open_or_create(given.path);
  if (given.resume) recording = find_recording(database.sql(), given.game).value_or(recording);
  if (recording.settings.empty()) throw Error(given.path + " has no such unfinished game or match to resume");
  const Plan plan(recording.settings);
  if (given.resume) {
    admit_commands(recording.settings, given.settings);
    if (!given.pools) refuse_changed_bots(plan, recording.settings);
  } else {
    plan.refuse_shared_names();
    note_bots(plan, recording.settings);
  }
  BotLog log(given.log);
  if (plan.has_person()) return play_with_person(given, database, recording, plan, log, out);
  return play_match(given, database, recording, plan, log, out);
}

void add_parameters(Command& tool, Arguments& given) {
  const auto setting = [&](std::vector<Tag>& list, const std::string& name, std::string value,
                           std::string help) -> Option& {
    return tool.option("--" + name, std::move(value), std::move(help), [&list, name](const std::string& text) {
      list.push_back({name, text});
    });
  };
  tool.argument("DB", "The database, which is created if need be", given.path);
  setting(given.settings, "rules", "R", "The rule set (default: kalah-home; bots need it named)");
  setting(given.settings, "south", "WHO", "Who moves first");
  setting(given.settings, "north", "WHO", "Who moves second");
  setting(given.settings, "position", "P", "Start from here");
  setting(given.settings, "event", "NAME", "The Event tag");
  setting(given.settings, "round", "N", "The Round tag, of a person's game or with --moves");
  setting(given.settings, "date", "DATE", "The Date tag (default: today, but none with --moves)");
  setting(given.settings, "tag", "NAME=VALUE", "Set this tag in each new game").repeats = true;
  tool.option("--date-order", "ORDER", "dmy, mdy or ymd, for a date such as 03/04/2026",
              [&](const std::string& name) { given.date_order = parse_date_order(name); });
  tool.flag("--resume", "Go on with the latest unfinished game or match", given.resume);
  tool.flag("--pool", "With --resume, go on though a bot's program has changed", given.pools);
  tool.number("--game", "With --resume, the id of a game of it", 1, INT64_MAX, given.game);
  tool.text("--moves", "MOVES", "Enter a game from paper", given.moves);
  setting(given.ending, "result", "RESULT", "With --moves, the result if the moves stop early");
  setting(given.ending, "score", "SCORE", "With --moves, the score to check, such as 28-20");
  setting(given.ending, "termination", "WORD", "With --moves, why they stop early, such as resign");
  setting(given.settings, "games", "N", "Games for each pair of players");
  setting(given.settings, "player", "WHO", "A player of a round robin").repeats = true;
  setting(given.settings, "gauntlet", "", "The first --player meets each of the others, who do not meet");
  setting(given.settings, "changed", "NAME",
          "Play this --player's games anew, though its command and files are the same")
      .repeats = true;
  setting(given.settings, "alternate", "", "Change sides after each game");
  tool.text("--openings", "N|FILE",
            "Begin with N random plies, a log's games or a list of positions; each from both sides", given.openings);
  setting(given.settings, "sprt", "ELO0,ELO1", "Stop once it is known which difference is nearer the truth");
  setting(given.settings, "sprt-model", "MODEL", "The Elo of --sprt (default: logistic)").choices = {"logistic",
                                                                                                     "normalized"};
  setting(given.settings, "tc", "SECONDS+INCREMENT", "A bot's time for a game, such as 10+0.1. It is told the clocks");
  setting(given.settings, "south-tc", "SECONDS+INCREMENT", "The same for the player of --south, on either side");
  setting(given.settings, "north-tc", "SECONDS+INCREMENT", "The same for the player of --north, on either side");
  setting(given.settings, "move-time", "SECONDS", "A bot's time for a move (default: 10, but no limit with --tc)");
  setting(given.settings, "start-time", "SECONDS",
          "A bot's time to load, before it reads its first question (default: 2)");
  setting(given.settings, "max-plies", "N", "Adjudicate a longer game (default: 2000)");
  setting(given.settings, "seed", "N", "Makes the computer players and the openings repeatable");
  tool.number("--threads", "Games at once (default: all cores)", 1, kMostThreads, given.threads);
  tool.text("--log", "FILE", "Append all that is said to and by bots", given.log);
  add_language_option(tool);
  given.presenter.add_option(tool, {"text", "json"}, /*has_dialogue=*/true);
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{
      "record",
      message("Play and store games. WHO is a person's name, random, greedy, search:DEPTH, perfect, bot:COMMAND or "
              "mankalah:COMMAND, perhaps after NAME="),
      {"pitlog record family.db --south Ann --north search:4", "pitlog record family.db --resume",
       "pitlog record bots.db --rules kalah --south Mine=bot:./my-bot --north greedy --games 200 --openings 6"}};
  Arguments given;
  add_parameters(tool, given);
  tool.action = [&](Output& out) {
    if (!given.moves && !given.ending.empty()) throw Error("--result, --score and --termination go with --moves");
    if (given.game && !given.resume) throw Error("--game goes with --resume; for a number of games, use --games");
    refuse_to_overwrite_database(given.log);
    return given.moves ? enter_from_paper(given, out) : play(given, out);
  };
  return run(tool, argc, argv);
}
