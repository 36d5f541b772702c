#include "pitlog/play/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <set>

#include "pitlog/games/catalogue.h"
#include "pitlog/identity/intent.h"
#include "pitlog/queries/filters.h"
#include "pitlog/records/date.h"
#include "pitlog/records/io.h"
#include "pitlog/records/limits.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/records/raw_record.h"
#include "pitlog/support/error.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::uint64_t kMostGames = 1'000'000'000;
constexpr std::uint64_t kGamesForSprt = 1'000'000;  // the test is to end the match long before
constexpr std::size_t kMostRandomPlies = 1000;
constexpr double kFewestSeconds = 0.001;
constexpr std::chrono::seconds kLongestTime = std::chrono::hours(24);

template <class Number>
Number number_in(const std::string& key, const std::string& text, Number least, Number most) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure == std::errc() && end == text.data() + text.size() && number >= least && number <= most) return number;
  throw Error(fmt::format("--{} is a number from {} to {}, not {}", key, least, most, quote(text)));
}

std::chrono::milliseconds seconds_in(const std::string& key, const std::string& text, double least) {
  const double seconds = number_in(key, text, least, static_cast<double>(kLongestTime.count()));
  return std::chrono::milliseconds(std::lround(1000 * seconds));
}

TimeControl time_control_in(const std::string& key, const std::string& text) {
  const std::size_t plus = text.find('+');
  const std::string increment = plus == std::string::npos ? "0" : text.substr(plus + 1);
  try {
    return {seconds_in("tc", text.substr(0, plus), kFewestSeconds), seconds_in("tc", increment, 0)};
  } catch (const Error&) {
    throw Error(fmt::format("--{}: write {} as 10+0.1, the seconds for a game and those added after each ply", key,
                            quote(text)));
  }
}

}  // namespace

Plan::Plan(const std::vector<Tag>& settings) {
  blank.rules = default_rules();
  for (const Tag& setting : settings) set(setting.name, setting.value);
  if (!position_.empty()) blank.set_up = Position::set_up(blank.rules, position_);
  if (sprt_bounds_) sprt = Sprt::parse(*sprt_bounds_, sprt_model_.value_or("logistic"));
  if (has_clocks() && !move_time_given_) move_time = kLongestTime;
  tournament_ = !players.empty();
  if (!tournament_) players.assign(seated_.begin(), seated_.end());
  const std::size_t challengers = gauntlet_ ? 1 : players.size();
  for (std::size_t a = 0; a < challengers; ++a) {
    for (std::size_t b = a + 1; b < players.size(); ++b) pairings.push_back({a, b});
  }
  alternate = alternate || tournament_ || sprt || random_plies > 0 || !openings.empty();
  if (!games_given_) games_a_pairing = default_games_a_pairing();
  check();
  if (!has_person()) add_match_tags();
}

void Plan::add_match_tags() {
  const auto add = [&](std::string_view name, std::string value) {
    blank.tags.push_back({std::string(name), std::move(value)});
  };
  add(match_tags::kSeed, std::to_string(seed));
  const bool time_matters = std::ranges::any_of(players, [](const PlayerSpec& player) {
    return player.is_program() || player.kind == PlayerSpec::Kind::perfect;
  });
  if (has_clocks() && has_equal_clocks()) add(match_tags::kTimeControl, time_control_of(0)->text());
  if (move_time_given_ || (time_matters && !has_clocks())) add(match_tags::kMoveTime, in_seconds(move_time));
}

std::uint64_t Plan::default_games_a_pairing() const {
  if (sprt) return kGamesForSprt;
  if (alternate) return 2 * std::max<std::size_t>(openings.size(), 1);
  return 1;
}

void Plan::set(const std::string& key, const std::string& value) {
  if (find_invalid_utf8(value) != std::string_view::npos) {
    throw Error(fmt::format("--{}: {} is not UTF-8", key, quote(value)));
  }
  rules_given_ = rules_given_ || key == "rules";
  games_given_ = games_given_ || key == "games";
  move_time_given_ = move_time_given_ || key == "move-time";
  if (key == "rules") blank.rules = RuleSet::parse(value);
  if (key == "position") position_ = value;
  if (key == "event") blank.event = normal_name(value);
  if (key == "round") blank.round = normal_name(value);
  if (key == "south") seated_[0] = PlayerSpec::parse(value);
  if (key == "north") seated_[1] = PlayerSpec::parse(value);
  if (key == "player") players.push_back(PlayerSpec::parse(value));
  if (key == "gauntlet") gauntlet_ = true;
  if (key == "alternate") alternate = true;
  if (key == "seed") seed = number_in<std::uint64_t>(key, value, 0, UINT64_MAX);
  if (key == "games") games_a_pairing = number_in<std::uint64_t>(key, value, 1, kMostGames);
  if (key == "openings") random_plies = number_in<std::size_t>(key, value, 1, kMostRandomPlies);
  if (key == "max-plies") max_plies = number_in<std::size_t>(key, value, 1, limits::kPlies);
  if (key == "move-time") move_time = seconds_in(key, value, kFewestSeconds);
  if (key == "start-time") start_time = seconds_in(key, value, 0);
  if (key == "tc") time_control_ = time_control_in(key, value);
  if (key == "south-tc") seated_controls_[0] = time_control_in(key, value);
  if (key == "north-tc") seated_controls_[1] = time_control_in(key, value);
  if (key == "tag") set_tag(value);
  if (key == "changed") changed.push_back(normal_name(value));
  if (key == "sprt") sprt_bounds_ = value;
  if (key == "sprt-model") sprt_model_ = value;
  if (key == "date") {
    const auto date = parse_date(value).date;
    if (!date) throw Error(fmt::format("--date: write {} as 2026-03-14", quote(value)));
    blank.date = *date;
  }
  if (key == "opening") {
    RecordReader reader;
    reader.on_record = [&](const Record& opening) { openings.push_back(opening); };
    if (!reader.read_text(value)) throw Error("a stored opening is damaged");
  }
}

void Plan::set_tag(const std::string& text) {
  const Tag tag = parse_tag(text);
  const Intent intent{.tags = check_import_tags({tag})};
  if (field_named(tag.name) || match_tags::is_own(tag.name)) {
    throw Error(fmt::format("--tag {}: `record` sets that itself, or has a flag for it", quote(tag.name)));
  }
  intent.set_tags(blank);
}

std::optional<TimeControl> Plan::time_control_of(std::size_t player) const {
  return player < seated_controls_.size() && seated_controls_.at(player) ? seated_controls_.at(player) : time_control_;
}

void Plan::check_clocks() const {
  if (!has_clocks()) return;
  if (has_person()) throw Error("--tc is for a match; a person's game has no clocks");
  if (tournament_ && (seated_controls_[0] || seated_controls_[1])) {
    throw Error("--south-tc and --north-tc go with --south and --north; a tournament has one --tc");
  }
  if (!time_control_of(0) || !time_control_of(1)) {
    throw Error("the other player needs a clock too; give both --south-tc and --north-tc, or one of them and --tc");
  }
}

void Plan::check() const {
  if (tournament_ && (players.size() < 2 || !seated_[0].name.empty() || !seated_[1].name.empty())) {
    throw Error("give --south and --north, or else --player two or more times");
  }
  if (sprt && players.size() != 2) throw Error("--sprt is for a match of two players");
  if (sprt_model_ && !sprt) throw Error("--sprt-model goes with --sprt");
  check_clocks();
  for (const std::string& name : changed) {
    if (is_tournament() && std::ranges::count(players, name, &PlayerSpec::name) > 0) continue;
    throw Error(fmt::format("--changed takes the name of a tournament's --player, which {} is not", quote(name)));
  }
  if (has_person() && (games() > 1 || alternate)) {
    throw Error(
        "a person plays one game at a time; a match is between random, greedy, search:DEPTH, bot:COMMAND and the like");
  }
  if (!has_person() && !blank.round.empty())
    throw Error("--round is for a person's game; a match numbers its own games");
  for (const Record& opening : openings) {
    if (opening.rules != blank.rules) {
      throw Error(fmt::format("an opening is of {}, and the match of {}", opening.rules.name(), blank.rules.name()));
    }
    if (opening.played_out) throw Error("an opening must leave a move to make, but one is a whole game");
  }
  for (const PlayerSpec& player : players) {
    if (player.is_program() && !rules_given_) throw Error("a bot needs --rules, such as --rules kalah");
    if (player.kind == PlayerSpec::Kind::mankalah &&
        (blank.rules.game() != Game::kalah || blank.set_up || random_plies > 0 || !openings.empty())) {
      throw Error("the ManKalah protocol has only Kalah from the usual start: no --position and no --openings");
    }
  }
}

void Plan::refuse_shared_names() const {
  const bool is_self_play = !tournament_ && players[0] == players[1] && has_equal_clocks();
  if (is_self_play || has_person()) return;
  std::set<std::string> names;
  for (const PlayerSpec& player : players) {
    if (names.insert(player.name).second) continue;
    throw Error(fmt::format("two players are named {}, and would be counted as one; give each its own NAME=",
                            quote(player.name)));
  }
}

bool Plan::has_person() const {
  return std::any_of(players.begin(), players.end(),
                     [](const PlayerSpec& player) { return player.kind == PlayerSpec::Kind::person; });
}

std::array<std::size_t, 2> Plan::seats(std::uint64_t index) const {
  const auto [first, second] = pairings[index % pairings.size()];
  const std::uint64_t earlier_meetings = index / pairings.size();
  const bool changed_sides = alternate && earlier_meetings % 2 == 1;
  return changed_sides ? std::array{second, first} : std::array{first, second};
}

void Plan::set_up(std::uint64_t index, Record& game) const {
  game = blank;
  game.south = players[seats(index)[0]].name;
  game.north = players[seats(index)[1]].name;
  if (!has_person()) game.round = std::to_string(index + 1);
  for (std::size_t side = 0; side < 2 && !has_equal_clocks(); ++side) {
    game.tags.push_back(
        {std::string(match_tags::kTimeControlOfSide.at(side)), time_control_of(seats(index).at(side))->text()});
  }
  // Each pairing draws its own openings, or begins the list at a place of its own.
  const std::uint64_t pairing = index % pairings.size();
  const std::uint64_t earlier_openings = index / pairings.size() / 2;
  if (!openings.empty()) {
    const std::uint64_t openings_of_each = (games_a_pairing + 1) / 2;
    const Record& opening = openings[(pairing * openings_of_each + earlier_openings) % openings.size()];
    game.set_up = opening.set_up;
    game.plies = opening.plies;
  }
  if (random_plies > 0) add_random_plies(earlier_openings * pairings.size() + pairing, game);
  if (!game.plies.empty())
    game.tags.push_back({std::string(match_tags::kOpeningPlies), std::to_string(game.plies.size())});
}

void Plan::add_random_plies(std::uint64_t opening, Record& game) const {
  Random random(~seed, opening);  // another stream than the players', who use `seed` itself
  Position position = game.start();
  while (game.plies.size() < random_plies) {
    const Ply ply{random.pick(position.legal_moves()), position.mover()};
    position.play(ply.move);
    if (position.over()) break;  // the players get at least one move
    game.plies.push_back(ply);
  }
}

}  // namespace pitlog
