// pitlog analyze: perfect play, for a position or for stored games.
#include <utility>
#include <vector>

#include "common/options.h"
#include "pitlog/analysis/bot_trial.h"
#include "pitlog/analysis/grading.h"
#include "pitlog/analysis/grading_view.h"
#include "pitlog/analysis/opening_book.h"
#include "pitlog/analysis/opponent.h"
#include "pitlog/analysis/positions.h"
#include "pitlog/analysis/puzzles.h"
#include "pitlog/analysis/puzzles_view.h"
#include "pitlog/analysis/web_puzzles.h"
#include "pitlog/games/catalogue.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/store/solved.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::string path;
  Filter filter;
  PositionQuestion question;
  GradingOptions options;
  bool value_only = false;
  PuzzleOptions puzzles;
  BookOptions book;
  OpponentOptions opponent;
  BotTrialOptions trial;
  std::string log;
  Presenter presenter;

  [[nodiscard]] Solver::Seconds time_for_position() const { return options.time.value_or(std::chrono::minutes(1)); }
};

Command& add_command(Command& tool, Arguments& given, std::string name, const std::string& summary, std::string example,
                     std::string_view time_help = message("For each position, building tables aside (default: 60)")) {
  Command& command = tool.command(std::move(name), summary, {std::move(example)});
  add_language_option(command);
  add_rules_option(command, given.filter.rules);
  GradingOptions& options = given.options;
  command.option("--time", "SECONDS", std::string(time_help),
                 [&](const std::string& text) { options.time = parse_time(text); });
  command.option("--memory", "SIZE", "For tables (default: 2G)",
                 [&](const std::string& text) { options.limits.memory = parse_memory(text); });
  command.number("--threads", "Threads to search with (default: all cores)", 1, kMostThreads, options.limits.threads);
  command.flag("--thorough", "Build larger endgame tables, which later runs use too", options.limits.thorough);
  return command;
}

void add_position(Command& tool, Arguments& given) {
  Command& command = add_command(tool, given, "position", "The value of each move, and a best line",
                                 "pitlog analyze position --rules kalah --moves \"3 6 1\"");
  given.presenter.add_option(command, {"text", "json", "markdown"});
  given.question.add_options(command);
  command.action = [&](Output& out) {
    const Position position = given.question.position();
    const Analysis analysis = analyse(*Solver::create(position.rules(), given.options.limits), position,
                                      given.question.time, given.question.value_only);
    given.presenter.present(
        out, [&](Page& page) { show_analysis(page, analysis); },
        [&](JsonWriter& json) { write_analysis(json, analysis); });
    return kDone;
  };
}

void add_positions(Command& tool, Arguments& given) {
  Command& command = add_command(tool, given, "positions", "The same for a position a line, answered in JSON Lines",
                                 "pitlog analyze positions list.txt --rules kalah --time 0.2");
  command.argument("FILE", "The positions, or - for standard input", given.path);
  command.flag("--value-only", "Prove each position's value, and not each move's", given.value_only);
  command.writes_for_programs = true;
  command.action = [&](Output& out) {
    given.options.limits.for_many = true;
    const PositionsOptions options{given.filter.rules.value_or(default_rules()), given.options.limits,
                                   given.time_for_position(), given.value_only};
    return analyse_positions(given.path, options, out) == 0 ? kDone : kRecordsAtFault;
  };
}

void add_games(Command& tool, Arguments& given) {
  Command& command =
      add_command(tool, given, "games", "Grade each ply of stored games. Run it again to go on or improve",
                  "pitlog analyze games club.db --sample 100",
                  message("For each position, building tables aside (default: a few seconds a game)"));
  given.presenter.add_option(command, {"text", "json", "markdown"});
  command.argument("DB", "The database", given.path);
  add_filters(command, given.filter);
  command.number("--sample", "Only this many games, chosen at random", 1, INT32_MAX, given.options.sample);
  command.number("--seed", "Chooses the sample", 0, INT64_MAX, given.options.seed);
  command.flag("--again", "Go through the graded games too, with more time for their estimates", given.options.again);
  command.action = [&](Output& out) {
    given.options.limits.for_many = true;
    Database database = Database::open_to_write(given.path);
    const GradingCounts counts = grade_games(database, given.filter, given.options);
    given.presenter.present(
        out, [&](Page& page) { show_grading(page, counts); }, [&](JsonWriter& json) { write_grading(json, counts); });
    return kDone;
  };
}

void add_puzzles(Command& tool, Arguments& given) {
  Command& command = add_command(tool, given, "puzzles", "Positions of graded games in which just one move wins",
                                 "pitlog analyze puzzles club.db --missed");
  command.argument("DB", "The database", given.path);
  add_filters(command, given.filter);
  given.puzzles.add_options(command);
  given.presenter.add_option(command, {"text", "json", "markdown", "html", "page"});
  command.action = [&](Output& out) {
    const Database database = Database::open_to_read(given.path);
    SolvedPositions stored(database.sql());
    CurrentSolver solver(given.options.limits);
    Judge judge(solver, given.time_for_position(), stored.finder());
    const std::vector<Puzzle> puzzles = find_puzzles(database.sql(), given.filter, given.puzzles, judge);
    const std::string& format = given.presenter.format();
    if (format == "html" || format == "page") {
      out.write(format == "html" ? puzzle_sheet(puzzles) : page_of_puzzles(puzzles, judge));
      return kDone;
    }
    given.presenter.present(
        out, [&](Page& page) { show_puzzles(page, puzzles); }, [&](JsonWriter& json) { write_puzzles(json, puzzles); });
    return kDone;
  };
}

void add_opponent(Command& tool, Arguments& given) {
  Command& command = add_command(
      tool, given, "opponent", "What a player usually plays, where it is weakest, and the best reply",
      "pitlog analyze opponent club.db --player Ann", message("For each position, building tables aside (default: 1)"));
  command.argument("DB", "The database", given.path);
  add_filters(command, given.filter);
  command.number("--depth", "Follow their games for this many plies (default: 8)", 1, 100, given.opponent.depth);
  command.number("--top", "So many of their moves on each side (default: 10)", 1, INT32_MAX, given.opponent.top);
  given.presenter.add_option(command, {"text", "json", "markdown"});
  command.action = [&](Output& out) {
    const Database database = Database::open_to_count(given.path);
    SolvedPositions stored(database.sql());
    CurrentSolver solver(given.options.limits);
    Judge judge(solver, given.options.time.value_or(std::chrono::seconds(1)), stored.finder());
    const std::vector<Repertoire> found = prepare_for(database.sql(), given.filter, given.opponent, judge);
    given.presenter.present(
        out, [&](Page& page) { show_repertoires(page, found); },
        [&](JsonWriter& json) { write_repertoires(json, found); });
    return kDone;
  };
}

void add_bot(Command& tool, Arguments& given) {
  Command& command = add_command(
      tool, given, "bot", "Check that a bot plays legally, and score it against perfect play. Exit 1 if it fails",
      "pitlog analyze bot bot:./my-bot --rules kalah --positions hard.txt --max-loss 0.5",
      message("For each position, building tables aside (default: 1)"));
  BotTrialOptions& trial = given.trial;
  command.argument("WHO", "bot:COMMAND, or any other player of `pitlog record` but a person", trial.player);
  command.text("--positions", "FILE", "Score it on these, a position a line (default: 50 of pitlog's)",
               trial.positions);
  command.option("--max-loss", "MEAN", "Fail if its moves lose more than this on average",
                 [&](const std::string& text) { trial.most_loss = parse_mean_loss(text); });
  command.option("--move-time", "SECONDS", "A bot's time for a move (default: 10)", [&](const std::string& text) {
    trial.settings.push_back({"move-time", text});
  });
  command.option("--start-time", "SECONDS", "A bot's time to load, before it reads its first question (default: 2)",
                 [&](const std::string& text) {
                   trial.settings.push_back({"start-time", text});
                 });
  command.text("--log", "FILE", "Append all that is said to and by bots", given.log);
  given.presenter.add_option(command, {"text", "json", "markdown"});
  command.action = [&](Output& out) {
    if (given.filter.rules) trial.settings.push_back({"rules", given.filter.rules->name()});
    refuse_to_overwrite_database(given.log);
    BotLog log(given.log);
    CurrentSolver solver(given.options.limits);
    Judge judge(solver, given.options.time.value_or(std::chrono::seconds(1)));
    const BotTrial result = try_bot(trial, log, judge);
    given.presenter.present(
        out, [&](Page& page) { show_bot_trial(page, result); },
        [&](JsonWriter& json) { write_bot_trial(json, result); });
    return result.passes() ? kDone : kRecordsAtFault;
  };
}

void print_opening(Output& out, const BookOpening& opening, bool as_json) {
  if (as_json) {
    print_json(out, [&](JsonWriter& json) { write_opening(json, opening); });
  } else {
    out.print("{}\n", opening.position.text());
  }
  out.flush();
}

void add_openings(Command& tool, Arguments& given) {
  Command& command =
      add_command(tool, given, "openings", "A list of distinct, balanced positions to start matches from",
                  "pitlog analyze openings --rules kalah --plies 6 --within 2 --limit 100",
                  message("For each position, building tables aside (default: 0.2)"));
  BookOptions& book = given.book;
  command.number("--plies", "How many plies from the start", 1, 100, book.plies).required = true;
  command.number("--within", "The most that perfect play may win by", 0, INT32_MAX, book.within).required = true;
  command.number("--limit", "Stop at this many (default: try all)", 1, INT64_MAX, book.limit);
  command.number("--seed", "Chooses their order", 0, INT64_MAX, book.seed);
  given.presenter.add_option(command, {"text", "json"});
  command.action = [&](Output& out) {
    given.options.limits.for_many = true;
    const auto print = [&](const BookOpening& opening) {
      print_opening(out, opening, given.presenter.format() == "json");
    };
    const Solver::Seconds time = given.options.time.value_or(std::chrono::milliseconds(200));
    notify(summary_of(
        choose_openings(given.filter.rules.value_or(default_rules()), book, given.options.limits, time, print)));
    return kDone;
  };
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"analyze",
               message("Perfect play: solve a position, grade games, find puzzles and openings, test a bot"),
               {"pitlog analyze position --rules kalah:seeds=3", "pitlog analyze games club.db"}};
  Arguments given;
  add_position(tool, given);
  add_positions(tool, given);
  add_games(tool, given);
  add_puzzles(tool, given);
  add_opponent(tool, given);
  add_bot(tool, given);
  add_openings(tool, given);
  return run(tool, argc, argv);
}
