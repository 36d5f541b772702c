// Elo ratings, and the test of two players.
#include "pitlog/stats/ratings.h"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "pitlog/queries/filters.h"
#include "pitlog/queries/question.h"
#include "pitlog/records/date.h"
#include "pitlog/render/match_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/stats/openings.h"
#include "pitlog/stats/stored_match.h"
#include "pitlog/store/names.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

// NAME or NAME=ELO. A name may have '=' in it, so what follows the last one is a rating only if it is a number.
Anchor parse_anchor(const std::string& text) {
  const std::size_t equals = std::min(text.rfind('='), text.size());
  const std::string rating = text.substr(std::min(equals + 1, text.size()));
  const std::string digits = rating.starts_with('-') ? rating.substr(1) : rating;
  if (!parse_count(digits)) return Anchor{text};
  return Anchor{text.substr(0, equals), std::stod(rating)};
}

// The same games, but all those before that day or month, whenever the filter begins.
Filter games_before(const Date& first, Filter filter) {
  filter.since.reset();
  filter.until.reset();
  filter.conditions.emplace_back(fmt::format("g.date BETWEEN 10000 AND {}", to_number(first) - 1), "");
  return filter;
}

void show_ratings(Page& page, const Ratings& ratings, bool has_changes) {
  const bool has_several_games =
      std::ranges::adjacent_find(ratings.players, std::not_equal_to(), &Rating::game) != ratings.players.end();
  Table table{{{say("group"), ratings.groups > 1 ? TableColumn::number : TableColumn::csv_only},
               {say("player"), TableColumn::text},
               {say("rating")},
               {say("low")},
               {say("high")},
               {say("games")},
               {say("score")},
               {say("stronger than next")},
               {say("note"), TableColumn::text},
               {say_as("such as Kalah", "game"), has_several_games ? TableColumn::text : TableColumn::csv_only}},
              {}};
  if (has_changes) table.columns.push_back({say_as("of a rating", "change")});
  bool flagged = false;
  for (const Rating& player : ratings.players) {
    table.rows.push_back({player.elo ? TableCell::count(player.group) : TableCell{}, TableCell::text(player.name),
                          TableCell::number(player.elo, 0), TableCell::number(player.low(), 0),
                          TableCell::number(player.high(), 0), TableCell::count(player.games),
                          TableCell::percent(player.points / static_cast<double>(player.games)),
                          TableCell::percent(player.stronger_than_next), TableCell::text(say(player.flag)),
                          TableCell::text(say(facts_of(player.game).title))});
    if (has_changes) table.rows.back().push_back(TableCell::number(player.change, 0, /*with_sign=*/true));
    flagged = flagged || !player.flag.empty();
  }
  if (table.rows.empty()) {
    page.remark(say("No finished games between two named players."));
  } else {
    page.heading(say("Elo ratings, with 95% intervals"));
  }
  page.main_table(table);
  for (const auto& [rules, elo] : ratings.first_move) {
    const auto whole = [](double points) { return with_sign(static_cast<int>(std::lround(points))); };
    const std::string points =
        fmt::format("{} ({})", whole(elo.value), say("{0} to {1}", whole(elo.low), whole(elo.high)));
    page.remark(say("In {0}, moving first is worth {1}.", rules.name(), points));
  }
  if (flagged) {
    page.remark(say("Where the games cannot support a rating, none is shown."));
  }
  if (std::ranges::any_of(ratings.players, [](const Rating& player) { return player.elo && !player.reach; })) {
    page.remark(say("Not every interval was worked out; --intervals N gives the first N, and --player that player's."));
  }
  if (ratings.groups > 1) {
    page.remark(say(
        "Ratings of different groups cannot be compared: no chain of games has points going both ways between them."));
  }
}

void write_ratings(JsonWriter& json, const Ratings& ratings, std::size_t total,
                   const std::optional<MatchScore>& tested) {
  json.begin_object().key("players").begin_array();
  for (const Rating& player : ratings.players) {
    json.begin_object()
        .field("name", player.name)
        .field("game", facts_of(player.game).name)
        .field("games", player.games);
    json.field("rating", player.elo).field("low", player.low()).field("high", player.high());
    json.field("points", player.points).field("group", player.elo ? std::optional(player.group) : std::nullopt);
    json.field("flag", player.flag.empty() ? std::nullopt : std::optional(player.flag));
    json.field("stronger_than_next", player.stronger_than_next);
    if (player.change) json.field("change", *player.change);
    json.end_object();
  }
  json.end_array().field("total", total).field("groups", ratings.groups).key("first_move").begin_array();
  for (const auto& [rules, elo] : ratings.first_move) {
    json.begin_object()
        .field("rules", rules.name())
        .field("elo", elo.value)
        .field("low", elo.low)
        .field("high", elo.high)
        .end_object();
  }
  json.end_array();
  if (tested) {
    write_test(json.key("sprt").begin_object(), *tested);
    write_match(json, *tested, {});
    json.end_object();
  }
  json.end_object();
}

class RatingsQuestion final : public Question {
 public:
  RatingsQuestion()
      : Question("ratings", message("Elo ratings over all games at once"),
                 {"pitlog stats ratings club.db --anchor random=0"}) {
    options.number("--top", "Show only the first players", 0, INT32_MAX, top_);
    options.number("--intervals", "Only for so many of the first, and for --player (default: all, up to 4,000 players)",
                   0, INT32_MAX, intervals_.first);
    options.option("--anchor", "NAME[=ELO]", "Hold this player at this rating, or at 1500",
                   [this](const std::string& text) { anchor_ = parse_anchor(text); });
    options.option("--change-since", "DATE", "Show how far each has moved from the rating of the games before this",
                   [this](const std::string& text) { change_since_ = parse_date_limit(text); });
    options.text("--sprt", "ELO0,ELO1", "Test the lead of --player, or else of the first game's South", sprt_);
    options.choice("--sprt-model", "The Elo of --sprt (default: logistic)", {"logistic", "normalized"}, model_);
    options.flag("--pool", "Let --sprt take games of different rules or clocks together", pools_);
  }

  void show(Page& page) const override {
    show_ratings(page, shortened(), change_since_.has_value());
    if (top_ < ratings_.players.size())
      page.remark(say("The first {0} of {1} players are shown.", top_, ratings_.players.size()));
    remark_on_repeats(page, repeats_);
    if (tested_) show_match(page, *tested_, {});
  }

  void write(JsonWriter& json) const override { write_ratings(json, shortened(), ratings_.players.size(), tested_); }

  [[nodiscard]] bool finds_fault() const override { return tested_ && tested_->absentee() != nullptr; }

 private:
  void answer(const Connection& sql, const Filter& filter) override {
    if (!sprt_ && !model_.empty()) throw Error(say("--sprt-model goes with --sprt"));
    if (sprt_ && format == "csv") throw Error(say("CSV has no place for the test; use --format json"));
    if (anchor_) anchor_->name = player_name(sql, anchor_->name);
    if (filter.player) intervals_.player = player_name(sql, *filter.player);
    const Filter everyones = for_whole_table(sql, filter);
    ratings_ = rate(load_pairings(sql, everyones), anchor_, intervals_);
    if (change_since_)
      add_changes(ratings_,
                  rate(load_pairings(sql, games_before(*change_since_, everyones)), std::nullopt, intervals_));
    if (format != "json") repeats_ = share_of_repeats(sql, filter);
    if (sprt_)
      tested_ = score_stored_match(sql, filter, Sprt::parse(*sprt_, model_.empty() ? "logistic" : model_), pools_);
  }

  // The row of --player stays.
  [[nodiscard]] Ratings shortened() const {
    Ratings ratings{{}, ratings_.first_move, ratings_.groups};
    for (std::size_t i = 0; i < ratings_.players.size(); ++i) {
      if (i < top_ || ratings_.players[i].name == intervals_.player) ratings.players.push_back(ratings_.players[i]);
    }
    return ratings;
  }

  std::size_t top_ = SIZE_MAX;
  WantedIntervals intervals_;
  std::optional<Anchor> anchor_;
  std::optional<Date> change_since_;
  std::optional<std::string> sprt_;
  std::string model_;
  bool pools_ = false;

  Ratings ratings_;
  double repeats_ = 0;
  std::optional<MatchScore> tested_;
};

}  // namespace

std::unique_ptr<Question> make_ratings_question() { return std::make_unique<RatingsQuestion>(); }

}  // namespace pitlog
