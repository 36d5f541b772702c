// pitlog stats: questions to a database.
#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "common/options.h"
#include "pitlog/jobs/questions.h"
#include "pitlog/jobs/report.h"
#include "pitlog/render/comparison_view.h"
#include "pitlog/render/games_view.h"
#include "pitlog/render/match_view.h"
#include "pitlog/render/openings_view.h"
#include "pitlog/render/players_view.h"
#include "pitlog/render/standings_view.h"
#include "pitlog/render/summary_view.h"
#include "pitlog/stats/stored_match.h"
#include "pitlog/store/database.h"
#include "pitlog/store/names.h"
#include "pitlog/text/ascii.h"
#include "pitlog/text/messages.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

constexpr std::size_t kGamesListedAsText = 100;

struct Arguments {
  std::string path;
  Filter filter;
  std::vector<Tag> filter_flags;
  Subset subset;
  Presenter presenter;
  // Each of these is for one or two of the commands.
  PositionSpec spec;
  OpeningOptions opening_options;
  std::size_t examples = 0;
  bool with_imposed = false;
  std::optional<Anchor> anchor;
  std::optional<std::string> sprt;
  std::string sprt_model;
  bool pools = false;
  GameSearch search;
  std::optional<std::string> compared;
  std::optional<std::size_t> limit;
  std::string report_path;
  std::string title;
};

// Returns the exit status.
using Answer = int (*)(const Connection& sql, const Arguments& given, Output& out);

// A command with the database and the filters that every question has.
Command& add_question(Command& tool, Arguments& given, Answer answer, std::string name, std::string summary,
                      std::vector<std::string> examples) {
  Command& command = tool.command(std::move(name), std::move(summary), std::move(examples));
  command.argument("DB", "The database", given.path);
  add_language_option(command);
  add_rules_option(command, "Games of this rule set", given.filter.rules);
  add_filters(command, given.filter, &given.filter_flags);
  add_sampling_options(command, given.subset);
  if (command.name != "games") add_limit_option(command, given.subset);  // which has its own, for the list
  command.action = [&given, answer](Output& out) {
    const Database database = Database::open_to_count(given.path);
    given.filter = choose_subset(database.sql(), given.filter, given.subset);
    return answer(database.sql(), given, out);
  };
  return command;
}

// `words` are in the order of the enum.
template <class Order>
void add_order_option(Command& command, const std::string& help, const std::vector<std::string>& words, Order& order) {
  const auto take = [&order, words](const std::string& word) {
    order = static_cast<Order>(std::find(words.begin(), words.end(), word) - words.begin());
  };
  command.option("--sort", "WORD", help, take).choices = words;
}

int answer_comparison(const Connection& sql, const Arguments& given, Output& out) {
  const OpeningsQuestion question{given.filter, given.spec, given.opening_options, 0, given.with_imposed};
  const Comparison comparison = ask_comparison(sql, question, *given.compared);
  given.presenter.present(
      out, [&](Page& page) { show_comparison(page, comparison); },
      [&](JsonWriter& json) { write_comparison(json, comparison); });
  return kDone;
}

int answer_openings(const Connection& sql, const Arguments& given, Output& out) {
  if (given.compared) return answer_comparison(sql, given, out);
  const OpeningsQuestion question{given.filter, given.spec, given.opening_options, given.examples, given.with_imposed};
  const std::string& format = given.presenter.format();
  const bool is_for_people = format != "json" && format != "csv";
  const std::vector<OpeningsAnswer> answers = ask_openings(sql, question, is_for_people);
  given.presenter.present(
      out, [&](Page& page) { show_openings(page, answers); }, [&](JsonWriter& json) { write_openings(json, answers); });
  return kDone;
}

void add_openings(Command& tool, Arguments& given) {
  Command& command = add_question(
      tool, given, answer_openings, "openings", "What was played in a position, by any order of moves, and how it went",
      {"pitlog stats openings club.db --moves \"3 6\"", "pitlog stats openings club.db --south Ann --depth 3 --top 2"});
  OpeningOptions& options = given.opening_options;
  add_position_options(command, given.spec);
  command.number("--depth", "Show a tree of this many plies (with --compare: 4)", 1, 100, options.depth);
  command.number("--min-games", "Leave out moves played less often", 1, INT64_MAX, options.min_games);
  command.number("--top", "Show only the first moves of each position", 1, INT32_MAX, options.top);
  add_order_option(command, "games, score, margin or move. Score allows for the number of games",
                   {"games", "score", "margin", "move"}, options.order);
  command.text("--compare", "A,B", "Show where these two players choose differently", given.compared);
  command.flag("--with-imposed", "Count a player's moves that a match's opening imposed, too", given.with_imposed);
  command.number("--examples", "Name this many games that reached the position", 0, INT32_MAX, given.examples);
  given.presenter.add_option(command);
}

int answer_summary(const Connection& sql, const Arguments& given, Output& out) {
  const std::vector<Summary> summaries = summarise(sql, given.filter);
  given.presenter.present(
      out, [&](Page& page) { show_summaries(page, summaries); },
      [&](JsonWriter& json) { write_summaries(json, summaries); });
  return kDone;
}

void add_summary(Command& tool, Arguments& given) {
  Command& command =
      add_question(tool, given, answer_summary, "summary", "Results, lengths, margins and captures, by rule set",
                   {"pitlog stats summary club.db"});
  given.presenter.add_option(command);
}

int answer_players(const Connection& sql, const Arguments& given, Output& out) {
  const PlayerTable table = ask_players(sql, given.filter);
  std::optional<std::string> focus;
  if (given.filter.player) focus = player_name(sql, *given.filter.player);
  given.presenter.present(
      out, [&](Page& page) { show_players(page, table, focus); },
      [&](JsonWriter& json) { write_players(json, table); });
  return kDone;
}

void add_players(Command& tool, Arguments& given) {
  Command& command =
      add_question(tool, given, answer_players, "players", "Records by side, head to head, and form over time",
                   {"pitlog stats players club.db", "pitlog stats players club.db --player Ann"});
  given.presenter.add_option(command);
}

int answer_standings(const Connection& sql, const Arguments& given, Output& out) {
  const StandingsTable table = rank_players(load_pairings(sql, for_whole_table(sql, given.filter)));
  const std::string player = given.filter.player ? player_name(sql, *given.filter.player) : "";
  given.presenter.present(
      out,
      [&](Page& page) {
        show_standings(page, table);
        show_place(page, table, player);
      },
      [&](JsonWriter& json) { write_standings(json, table); });
  return kDone;
}

void add_standings(Command& tool, Arguments& given) {
  Command& command = add_question(tool, given, answer_standings, "standings", "Places, points, tie-breaks and the grid",
                                  {"pitlog stats standings club.db --since 2026"});
  given.presenter.add_option(command);
}

// NAME or NAME=ELO. A name may have '=' in it, so what follows the last one is a rating only if it is a number.
Anchor parse_anchor(const std::string& text) {
  const std::size_t equals = std::min(text.rfind('='), text.size());
  const std::string rating = text.substr(std::min(equals + 1, text.size()));
  const std::string digits = rating.starts_with('-') ? rating.substr(1) : rating;
  if (!parse_count(digits)) return Anchor{text};
  return Anchor{text.substr(0, equals), std::stod(rating)};
}

std::optional<MatchScore> test_if_asked(const Connection& sql, const Arguments& given) {
  if (!given.sprt && !given.sprt_model.empty()) throw Error(say("--sprt-model goes with --sprt"));
  if (!given.sprt) return std::nullopt;
  if (given.presenter.format() == "csv") throw Error(say("CSV has no place for the test; use --format json"));
  const Sprt test = Sprt::parse(*given.sprt, given.sprt_model.empty() ? "logistic" : given.sprt_model);
  return score_stored_match(sql, given.filter, test, given.pools);
}

int answer_ratings(const Connection& sql, const Arguments& given, Output& out) {
  std::optional<Anchor> anchor = given.anchor;
  if (anchor) anchor->name = player_name(sql, anchor->name);
  const Ratings ratings = rate(load_pairings(sql, for_whole_table(sql, given.filter)), anchor);
  const std::optional<MatchScore> tested = test_if_asked(sql, given);
  const auto show = [&](Page& page) {
    show_ratings(page, ratings);
    remark_on_repeats(page, share_of_repeats(sql, given.filter));
    if (tested) show_match(page, *tested, {});
  };
  given.presenter.present(out, show, [&](JsonWriter& json) { write_ratings(json, ratings, tested); });
  return tested && tested->absentee() != nullptr ? kRecordsAtFault : kDone;
}

void add_ratings(Command& tool, Arguments& given) {
  Command& command = add_question(tool, given, answer_ratings, "ratings", "Elo ratings over all games at once",
                                  {"pitlog stats ratings club.db --anchor random=0"});
  command.option("--anchor", "NAME[=ELO]", "Hold this player at this rating, or at 1500",
                 [&](const std::string& text) { given.anchor = parse_anchor(text); });
  command.text("--sprt", "ELO0,ELO1", "Test the lead of --player, or else of the first game's South", given.sprt);
  command.choice("--sprt-model", "The Elo of --sprt (default: logistic)", {"logistic", "normalized"}, given.sprt_model);
  command.flag("--pool", "Let --sprt take games of different rules or clocks together", given.pools);
  given.presenter.add_option(command);
}

int answer_games(const Connection& sql, const Arguments& given, Output& out) {
  GameSearch search = given.search;
  search.filter = given.filter;
  if (!given.spec.empty()) search.positions = positions_asked_about(sql, given.filter, given.spec);
  const FoundGames found = find_games(sql, search);
  const std::string& format = given.presenter.format();
  const bool is_text = format.empty() || format == "text";
  const std::size_t limit = given.limit.value_or(is_text ? kGamesListedAsText : SIZE_MAX);
  if (format == "ids") {
    for (std::size_t i = 0; i < std::min(limit, found.ids.size()); ++i) out.print("{}\n", found.ids[i]);
    return kDone;
  }
  given.presenter.present(
      out, [&](Page& page) { show_games(page, sql, search, found, limit); },
      [&](JsonWriter& json) { write_games(json, sql, search, found, limit); });
  return kDone;
}

void add_games(Command& tool, Arguments& given) {
  Command& command =
      add_question(tool, given, answer_games, "games", "Find games. Their ids are for replay and export",
                   {"pitlog stats games club.db --moves \"3 6 1\" --result 0-1", "pitlog stats games club.db --twins"});
  add_position_options(command, given.spec);
  command.flag("--twins", "Games whose moves are another's, or the start of another's", given.search.twins);
  add_order_option(command, "id, or with the greatest first: date, plies, margin, capture, chain, comeback or loss",
                   {"id", "date", "plies", "margin", "capture", "chain", "comeback", "loss"}, given.search.order);
  command.flag("--reverse", "Sort the other way round", given.search.reversed);
  command.number("--limit", "List at most this many (default: 100 as text, otherwise all)", 0, INT64_MAX, given.limit);
  given.presenter.add_option(command, {"text", "json", "csv", "markdown", "ids"});
}

int answer_report(const Connection& sql, const Arguments& given, Output& /*standard*/) {
  Output out(given.report_path);
  const std::vector<std::string> selection = describe_selection(given.filter.rules, given.filter_flags, given.subset);
  out.write(make_report(sql, {given.filter, selection, given.title}));
  out.finish();
  return kDone;
}

void add_report(Command& tool, Arguments& given) {
  Command& command =
      add_question(tool, given, answer_report, "report", "One web page with standings, openings, games and charts",
                   {"pitlog stats report club.db -o report.html"});
  const auto take_path = [&](const std::string& path) {
    refuse_to_overwrite_database(path);
    given.report_path = path;
  };
  command.option("-o,--output", "FILE", "The page, or - for standard output", take_path).required = true;
  command.text("--title", "TEXT", "Its heading (default: the games' event, or else the database's name)", given.title);
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"stats",
               "Ask a database about its games",
               {"pitlog stats openings club.db", "pitlog stats ratings club.db --since 2026"}};
  Arguments given;
  for (const auto add : {add_openings, add_summary, add_players, add_standings, add_ratings, add_games, add_report}) {
    add(tool, given);
  }
  return run(tool, argc, argv);
}
