#include "pitlog/queries/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "pitlog/queries/filters.h"
#include "pitlog/queries/proved_values.h"
#include "pitlog/queries/question.h"
#include "pitlog/records/date.h"
#include "pitlog/render/markup.h"
#include "pitlog/render/mistakes_view.h"
#include "pitlog/render/openings_view.h"
#include "pitlog/render/short_names.h"
#include "pitlog/render/web_games.h"
#include "pitlog/render/web_page.h"
#include "pitlog/stats/game_search.h"
#include "pitlog/stats/popular_positions.h"
#include "pitlog/stats/ratings.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/names.h"
#include "pitlog/store/records.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kRuleSetsInReport = 24;
constexpr std::size_t kGamesInReport = 500;
constexpr std::size_t kPlayersInReport = 500;
constexpr std::size_t kPlayersWithoutScript = 64;

// The budget. The boards, the summaries and the script take the rest.
constexpr std::size_t kOpeningBytes = 3'000'000;
constexpr std::size_t kGameBytes = 3'500'000;
constexpr std::size_t kRankingBytes = 500'000;  // for each of two tables
constexpr std::size_t kPlayerBytes = 1'000'000;
constexpr std::size_t kMistakeBytes = 700'000;
constexpr std::size_t kBytesOfTally = 300;  // with a board; an estimate

using WriteValue = std::function<void(JsonWriter&)>;

std::string json_for_page(const WriteValue& write) {
  std::string text;
  JsonWriter json(text);
  write(json);
  return safe_in_script(text);
}

// The answer for the first players, or for half as many, and so on, that first fits into `bytes`.
std::string fitted(Question& asked, std::size_t bytes) {
  for (std::size_t most = kPlayersInReport;; most /= 2) {
    asked.options.read({{"top", std::to_string(most)}});
    std::string text = json_for_page([&](JsonWriter& json) { asked.write(json); });
    if (text.size() <= bytes || most == 0) return text;
  }
}

std::span<const std::string> to_choose_from(const std::vector<std::string>& names) {
  constexpr std::size_t kMostNamesToChooseFrom = 1000;
  return std::span(names).first(std::min(names.size(), kMostNamesToChooseFrom));
}

// "2026-03".
std::string without_unknown_parts(const Date& date) {
  const std::string text = to_string(date);
  return text.substr(0, text.find("-?"));
}

class ReportWriter {
 public:
  ReportWriter(const Connection& sql, const ReportOptions& options)
      : sql_(sql), options_(options), contents_(contents_of(sql, options.filter)) {
    std::vector<RuleSet>& rule_sets = contents_.rule_sets;
    if (rule_sets.size() > kRuleSetsInReport) {
      notes_.push_back(say("Rule sets shown: the {0} most played of {1}.", kRuleSetsInReport, rule_sets.size()));
      rule_sets.resize(kRuleSetsInReport);
    }
    for (const RuleSet& rules : rule_sets) pictures_.emplace(rules.name(), rules);
    if (!options.selection.empty()) {
      selection_ = say("Only some games are counted: {0}.", fmt::to_string(fmt::join(options.selection, "; ")));
    }
  }

  std::string html() {
    const std::vector<std::int64_t> latest =
        find_games(sql_, {.filter = options_.filter, .positions = {}, .order = GameOrder::date}).ids;
    change_since_ = options_.change_since ? options_.change_since : usual_start_of_change(latest);
    const Ranking ranking = rank(options_.filter);
    const std::string report = json_for_page([&](JsonWriter& json) {
      json.begin_object().field("selection", selection_);
      if (change_since_) json.field("change_since", without_unknown_parts(*change_since_));
      write_contents(json.key("contents").begin_object(), contents_);
      json.end_object();
      write_sections(json, ranking);
      write_latest(json, latest);
      json.key("pictures").begin_object();
      for (const auto& [name, rules] : pictures_) write_web_picture(json.key(name), rules);
      json.end_object().array("notes", notes_).end_object();
    });
    const ShortNames names(options_.has_short_names ? contents_.players : std::vector<std::string>());
    const auto write_data = [&](JsonWriter& json) {
      write_filter_fields(json);
      json.key("report").raw(names.applied_to(report));
    };
    const std::string title = title_of_page(options_.title, contents_, sql_);
    return WebPage{names.applied_to(title), write_data, names.applied_to(plain_page(ranking))}.html();
  }

 private:
  struct Ranking {
    std::unique_ptr<Question> standings;
    std::unique_ptr<Question> ratings;
  };

  [[nodiscard]] std::unique_ptr<Question> ask(std::string_view name, const Filter& filter,
                                              const Flags& given = {}) const {
    std::unique_ptr<Question> question = make_question(name, given);
    question->selection.filter = filter;
    question->ask(sql_);
    return question;
  }

  [[nodiscard]] std::optional<Date> usual_start_of_change(const std::vector<std::int64_t>& latest) const {
    if (options_.filter.since || latest.empty()) return options_.filter.since;
    const Date last = load_record(sql_, latest[0]).value().date;
    return last.year == 0 || !contents_.is_of_a_club() ? std::nullopt : std::optional(Date{last.year, last.month, 0});
  }

  [[nodiscard]] Ranking rank(const Filter& filter) const {
    Flags given;
    if (change_since_) given.emplace_back("change-since", without_unknown_parts(*change_since_));
    return {ask("standings", filter), ask("ratings", filter, given)};
  }

  // One for each rule set, and one named "" for all the games if there are several.
  void write_sections(JsonWriter& json, const Ranking& of_all) {
    const bool is_single = contents_.rule_sets.size() == 1;
    const std::size_t sections = is_single ? 1 : contents_.rule_sets.size() + 1;
    ask("summary", options_.filter)->write(json.key("summary"));
    json.key("sections").begin_object();
    if (!is_single) {
      write_players_of(json.key("").begin_object(), options_.filter, of_all, sections);
      json.end_object();
    }
    for (const RuleSet& rules : contents_.rule_sets) {
      Filter filter = options_.filter;
      filter.rules = rules;
      json.key(rules.name()).begin_object();
      const Ranking own = is_single ? Ranking() : rank(filter);
      write_players_of(json, filter, is_single ? of_all : own, sections);
      write_positions(json, filter);
      json.end_object();
    }
    json.end_object();
  }

  void write_players_of(JsonWriter& json, const Filter& filter, const Ranking& ranking, std::size_t sections) {
    json.key("standings").raw(fitted(*ranking.standings, kRankingBytes / sections));
    json.key("ratings").raw(fitted(*ranking.ratings, kRankingBytes / sections));
    json.key("players").raw(fitted(*ask("players", filter), kPlayerBytes / sections));
    write_mistakes_of(json, filter, kMistakeBytes / sections);
  }

  void write_mistakes_of(JsonWriter& json, const Filter& filter, std::size_t bytes) {
    if (!sql_.number("SELECT 1 FROM graded")) return;
    constexpr std::size_t kWorstPlies = 5;
    MistakeTable table = mistake_table(sql_, filter, GameGroups(), kWorstPlies);
    table.alike.clear();  // the page is handed round
    std::ranges::stable_sort(table.players, std::greater<>(),
                             [](const PlayerMistakes& each) { return each.rates.games; });
    const std::size_t all = table.players.size();
    const auto as_json = [&] {
      return json_for_page([&](JsonWriter& into) { write_mistakes(into, table, std::nullopt); });
    };
    std::string text = as_json();
    while (text.size() > bytes && !table.players.empty()) {
      table.players.erase(table.players.begin() + std::ssize(table.players) / 2, table.players.end());
      text = as_json();
    }
    json.key("mistakes").raw(text);
    if (table.players.size() < all)
      notes_.push_back(say("Mistakes shown: those of the {0} busiest players.", table.players.size()));
  }

  void write_positions(JsonWriter& json, const Filter& filter) {
    const std::string start = Position(*filter.rules).text();
    const std::size_t most_rows = kOpeningBytes / contents_.rule_sets.size() / (kBytesOfTally + 4 * start.size());
    auto [nodes, are_all] = popular_positions(sql_, filter, most_rows);
    add_perfect_values(sql_, nodes);
    json.field("start", start).key("openings").begin_object();
    std::map<std::string, Position> positions;
    for (const OpeningNode& node : nodes) {
      write_opening_node(json.key(node.position.text()).begin_object(), nodes, node);
      json.end_object();
      positions.emplace(node.position.text(), node.position);
      for (const OpeningRow& row : node.rows) {
        const Position after = after_move(node.position, row.move);
        positions.emplace(after.text(), after);
      }
    }
    json.end_object().key("boards").begin_object();
    for (const auto& [text, position] : positions) write_board(json.key(text), position);
    json.end_object();
    if (are_all) return;
    notes_.push_back(say("Positions of {0} shown: the {1} most visited.", filter.rules->name(), nodes.size()));
  }

  void write_latest(JsonWriter& json, const std::vector<std::int64_t>& latest) {
    GradedGames graded(sql_);
    std::size_t bytes = 0;
    std::size_t written = 0;
    json.key("games").begin_array();
    for (const std::int64_t id : std::span(latest).first(std::min(latest.size(), kGamesInReport))) {
      Record record = load_record(sql_, id).value();
      if (options_.has_short_names) record.notes.clear();
      const GameView game(record, graded.grades_of(id, record));
      const std::string text = json_for_page([&](JsonWriter& into) { write_web_game(into, id, game); });
      bytes += text.size();
      if (!pictures_.contains(record.rules.name())) {
        bytes += json_for_page([&](JsonWriter& into) { write_web_picture(into, record.rules); }).size();
      }
      if (bytes > kGameBytes) break;
      pictures_.emplace(record.rules.name(), record.rules);
      json.raw(text);
      ++written;
    }
    json.end_array();
    if (written < latest.size())
      notes_.push_back(say("Games in the viewer: the last {0} of {1}.", written, latest.size()));
  }

  // For a reader with no JavaScript.
  [[nodiscard]] std::string plain_page(const Ranking& ranking) const {
    Page page(PageFormat::html, {});
    if (!selection_.empty()) page.remark(selection_);
    page.heading(say("Standings"));
    for (Question* table : {ranking.standings.get(), ranking.ratings.get()}) {
      table->options.read({{"top", std::to_string(kPlayersWithoutScript)}});
      table->show(page);
    }
    page.heading(say("Latest games"));
    ask("games", options_.filter, {{"sort", "date"}, {"limit", std::to_string(kGamesInReport)}})->show(page);
    page.remark(say("With JavaScript, this page shows the games on a board, and the openings."));
    return page.text();
  }

  const Connection& sql_;
  const ReportOptions& options_;
  Contents contents_;
  std::string selection_;
  std::optional<Date> change_since_;
  std::map<std::string, RuleSet> pictures_;
  std::vector<std::string> notes_;  // of what is left out
};

}  // namespace

void ReportOptions::add_options(Options& options) {
  options.text("--title", "TEXT", "Its heading (default: the games' event, or else the database's name)", title);
  options.option("--change-since", "DATE", "Of the ratings (default: --since, or else the last month of play)",
                 [this](const std::string& text) { change_since = parse_date_limit(text); });
  options.flag("--short-names", "Keep only the first word of each name whole, and leave out comments", has_short_names);
}

std::string title_of_page(const std::string& wanted, const Contents& contents, const Connection& sql) {
  if (!wanted.empty()) return wanted;
  const std::string event = contents.only_event();
  return event.empty() ? std::filesystem::path(sql.name()).filename().string() : event;
}

void write_contents(JsonWriter& json, const Contents& contents) {
  json.field("games", contents.games).field("is_club", contents.is_of_a_club()).key("rule_sets").begin_array();
  for (const RuleSet& rules : contents.rule_sets) json.value(rules.name());
  json.end_array().array("players", to_choose_from(contents.players)).array("events", to_choose_from(contents.events));
}

std::string make_report(const Connection& sql, const ReportOptions& options) {
  return ReportWriter(sql, options).html();
}

}  // namespace pitlog
