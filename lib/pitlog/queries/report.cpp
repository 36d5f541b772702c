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
#include "pitlog/render/markup.h"
#include "pitlog/render/openings_view.h"
#include "pitlog/render/web_games.h"
#include "pitlog/render/web_page.h"
#include "pitlog/stats/latest_games.h"
#include "pitlog/stats/popular_positions.h"
#include "pitlog/stats/ratings.h"
#include "pitlog/store/graded.h"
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
constexpr std::size_t kGameBytes = 4'000'000;
constexpr std::size_t kRankingBytes = 500'000;  // for each of two tables
constexpr std::size_t kPlayerBytes = 1'000'000;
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
    const Ranking ranking = rank(options_.filter);
    const LatestGames latest = latest_games(sql_, {.filter = options_.filter, .reached = {}, .count = kGamesInReport});
    const auto write_data = [&](JsonWriter& json) {
      write_filter_fields(json);
      json.key("report").begin_object().field("selection", selection_);
      write_contents(json.key("contents").begin_object(), contents_);
      json.end_object();
      write_sections(json, ranking);
      write_latest(json, latest);
      json.key("pictures").begin_object();
      for (const auto& [name, rules] : pictures_) write_web_picture(json.key(name), rules);
      json.end_object().array("notes", notes_).end_object();
    };
    return WebPage{title_of_page(options_.title, contents_, sql_), write_data, plain_page(ranking)}.html();
  }

 private:
  struct Ranking {
    std::unique_ptr<Question> standings;
    std::unique_ptr<Question> ratings;  // null if the players are too many
  };

  [[nodiscard]] std::unique_ptr<Question> ask(std::string_view name, const Filter& filter,
                                              const Flags& given = {}) const {
    std::unique_ptr<Question> question = make_question(name, given);
    question->selection.filter = filter;
    question->ask(sql_);
    return question;
  }

  [[nodiscard]] Ranking rank(const Filter& filter) const {
    Ranking ranking{ask("standings", filter), nullptr};
    try {
      ranking.ratings = ask("ratings", filter);
    } catch (const TooManyToRate&) {
      // The page says so.
    }
    return ranking;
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
    if (ranking.ratings) json.key("ratings").raw(fitted(*ranking.ratings, kRankingBytes / sections));
    json.key("players").raw(fitted(*ask("players", filter), kPlayerBytes / sections));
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

  void write_latest(JsonWriter& json, const LatestGames& latest) {
    GradedGames graded(sql_);
    std::size_t bytes = 0;
    std::size_t written = 0;
    json.key("games").begin_array();
    for (const std::int64_t id : latest.ids) {
      const Record record = load_record(sql_, id).value();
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
    if (written < latest.total)
      notes_.push_back(say("Games in the viewer: the last {0} of {1}.", written, latest.total));
  }

  // For a reader with no JavaScript.
  [[nodiscard]] std::string plain_page(const Ranking& ranking) const {
    Page page(PageFormat::html, {});
    if (!selection_.empty()) page.remark(selection_);
    page.heading(say("Standings"));
    for (Question* table : {ranking.standings.get(), ranking.ratings.get()}) {
      if (table == nullptr) continue;
      table->options.read({{"top", std::to_string(kPlayersWithoutScript)}});
      table->show(page);
    }
    page.heading(say("Latest games"));
    ask("games", options_.filter, {{"reverse", "true"}, {"limit", std::to_string(kGamesInReport)}})->show(page);
    page.remark(say("With JavaScript, this page shows the games on a board, and the openings."));
    return page.text();
  }

  const Connection& sql_;
  const ReportOptions& options_;
  Contents contents_;
  std::string selection_;
  std::map<std::string, RuleSet> pictures_;
  std::vector<std::string> notes_;  // of what is left out
};

}  // namespace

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
