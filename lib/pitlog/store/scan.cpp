#include "pitlog/store/scan.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/records/stated_ratings.h"
#include "pitlog/store/filter_bounds.h"
#include "pitlog/store/filter_sql.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::uint64_t kGamesAnUpdate = 256;  // of the progress bar

std::string_view table_of(GameScan::From from) {
  if (from == GameScan::From::games) return "game";
  return "(SELECT * FROM index_patch UNION ALL "
         "SELECT id, rule_set_id, south_id, north_id, event_id, date, result, played_out, south_score, north_score, "
         "termination, moves, start, tags FROM game WHERE id NOT IN (SELECT id FROM index_patch))";
}

unsigned needs_of(const Filter& filter) {
  const unsigned for_moves = filter.distinct || filter.needs_replay() ? GameScan::kPlayers | GameScan::kMoves : 0U;
  return for_moves | (rating_bound(filter) ? GameScan::kTags : 0U);
}

// The parts of `range` that the filter's ids leave.
std::vector<IdRange> ranges_within(IdRange range, const Filter& filter) {
  if (!filter.ids) return {range};
  const std::vector<IdRange>& listed = filter.ids->ranges();
  std::vector<IdRange> ranges;
  auto each = std::ranges::lower_bound(listed, range.first, {}, &IdRange::last);
  for (; each != listed.end() && each->first <= range.last; ++each) {
    ranges.push_back({std::max(each->first, range.first), std::min(each->last, range.last)});
  }
  return ranges;
}

[[noreturn]] void fail_on_game(const Connection& sql, std::int64_t game, std::string_view what) {
  throw FaultyGame(sql.describe_damage(say("game {0}: {1}", game, what)));
}

}  // namespace

GameScan::GameScan(const Connection& sql, const Filter& filter, unsigned needs, IdRange range, From from)
    : sql_(sql), row_(prepare(filter, needs | needs_of(filter), from)), ranges_(ranges_within(range, filter)) {
  // SQLite looks for an interrupt only in long statements, and a question may be thousands of short scans.
  throw_if_interrupted();
  ratings_ = rating_bound(filter);
  if (filter.distinct) seen_.emplace();
  if (filter.needs_replay()) {
    to_replay_ = filter;
    subject_.emplace(sql, filter);
  }
  if (filter.min_loss) with_loss_ = games_with_loss(sql, *filter.min_loss, Subject(sql, filter));
  if (!ranges_.empty()) ids_ = {std::max<std::int64_t>(ranges_.front().first, 0), ranges_.back().last};
}

Statement GameScan::prepare(const Filter& filter, unsigned needs, From from) {
  std::string columns = "g.id, rule_set_id, result";
  int count = 3;
  const auto fetch = [&](Needs need, int size, std::string_view names) {
    if ((needs & need) == 0) return -1;
    columns.append(", ").append(names);
    const int first_column = count;
    count += size;
    return first_column;
  };
  players_ = fetch(kPlayers, 2, "south_id, north_id");
  moves_ = fetch(kMoves, 2, "moves, start");
  score_ = fetch(kScore, 3, "played_out, south_score, north_score");
  date_ = fetch(kDateAndEvent, 2, "date, event_id");
  termination_ = fetch(kTermination, 1, "termination");
  text_ = fetch(kText, 7,
                "(SELECT name FROM player WHERE id = south_id), (SELECT name FROM player WHERE id = north_id), "
                "(SELECT name FROM event WHERE id = event_id), round, tags, comments, annotations");
  tags_ = fetch(kTags, 1, "tags");
  const FilterSql conditions = filter_as_sql(sql_, filter);
  Statement statement(sql_, fmt::format("SELECT {} FROM {} AS g WHERE g.id BETWEEN ?1 AND ?2{} ORDER BY g.id", columns,
                                        table_of(from), conditions.text));
  int parameter = FilterSql::kFirstParameter;
  for (const std::string& value : conditions.values) statement.bind(parameter++, value);
  return statement;
}

// The statement is run once for each range.
bool GameScan::next_row() {
  while (!is_in_range_ || !row_.step()) {
    is_in_range_ = next_range_ < ranges_.size();
    if (!is_in_range_) return false;
    row_.with(ranges_[next_range_].first, ranges_[next_range_].last);
    ++next_range_;
  }
  return true;
}

bool GameScan::next() {
  while (next_row()) {
    ++count_;
    if (count_ % kGamesAnUpdate == 0) report_progress();
    if (rules_ == nullptr || rules_->first != row_.integer(1)) enter_rule_set(row_.integer(1));
    const std::int64_t result = row_.integer(2);
    if (result < 0 || result > 3) fail(say("its result is not 0 to 3"));
    result_ = static_cast<Result>(result);
    if (ratings_ && !ratings_->has(rating())) continue;
    if (with_loss_ && !with_loss_->contains(id())) continue;
    if (to_replay_ && !passes_replay(*to_replay_)) continue;
    // Results with no moves are never repeats: nothing shows that they were the same game.
    if (!seen_ || is_result_only() || seen_->insert(stored().likeness())) return true;
  }
  return false;
}

bool GameScan::passes_replay(const Filter& filter) {
  moves().read_into(plies_);
  const Peaks peaks = replayer_.replay(fastest_start(), plies_, result());
  if (peaks.legal_plies < plies_.size()) fail_on_stored_move(sql_, id(), peaks.legal_plies);
  if (!has_enough(peaks, filter)) return false;
  const Sides sides = subject_->sides_in(player_id(Side::south), player_id(Side::north));
  if (sides != kBothSides && !has_enough(peaks_of(sides, fastest_start(), plies_, result()), filter)) return false;
  return !filter.shape || (!is_result_only() && first_ply_with(*filter.shape, fastest_start(), plies_));
}

void GameScan::report_progress() {
  throw_if_interrupted();
  // The last id is asked for only now, since most scans are of one game.
  if (count_ == kGamesAnUpdate) ids_.last = std::min(ids_.last, sql_.number("SELECT max(id) FROM game").value_or(0));
  const auto first = static_cast<double>(ids_.first);
  progress_.update(count_, (static_cast<double>(id()) - first) / (static_cast<double>(ids_.last) - first + 1));
}

void GameScan::enter_rule_set(std::int64_t id) {
  auto found = starts_.find(id);
  if (found == starts_.end()) {
    const std::optional<RuleSet> rules = load_rule_set(sql_, id);
    if (!rules) fail(say("there is no rule set {0}", id));
    found = starts_.emplace(id, Position(*rules)).first;
  }
  rules_ = &*found;
}

StoredGame GameScan::stored() const {
  StoredGame game{};
  game.id = id();
  game.rule_set_id = rule_set_id();
  game.result = result();
  game.south_id = player_id(Side::south);
  game.north_id = player_id(Side::north);
  game.set_up = set_up();
  game.letters = letters();
  if (date_ >= 0) {
    game.date = date();
    game.event_id = row_.integer(date_ + 1);
  }
  if (score_ >= 0) {
    game.played_out = played_out();
    game.score = score();
  }
  if (termination_ >= 0) game.termination = termination();
  if (tags_ >= 0) game.rating = rating();
  return game;
}

std::size_t GameScan::imposed_plies() const {
  const std::vector<Tag> all = tags_from_json(tags()).value_or(std::vector<Tag>());
  return std::min(match_tags::imposed_plies(all), moves().size());
}

int GameScan::rating() const { return StatedRatings::in(tags()).mean(); }

const Position& GameScan::start() {
  if (set_up().empty()) return rules_->second;
  try {
    set_up_ = Position::set_up(rules(), set_up());
    return set_up_;
  } catch (const RulesError& error) {
    fail(error.what());
  }
}

const FastestBoard& GameScan::fastest_start() {
  const Position& now = start();
  if (now != slow_start_) {
    slow_start_ = now;
    fastest_start_ = fastest(slow_start_);
  }
  return fastest_start_;
}

std::optional<Score> GameScan::score() const {
  if (row_.is_null(score_ + 1)) return std::nullopt;
  return Score{static_cast<int>(row_.integer(score_ + 1)), static_cast<int>(row_.integer(score_ + 2))};
}

std::optional<int> GameScan::margin() const {
  const GameFacts& facts = facts_of(rules());
  if (!played_out() || !facts.scored) return std::nullopt;
  const std::int64_t south = row_.integer(score_ + 1);
  const std::int64_t north = row_.integer(score_ + 2);
  if (std::min(south, north) < 0 || std::max(south, north) > facts.largest_score) fail(say("its score is impossible"));
  return final_margin(rules(), true, Score{static_cast<int>(south), static_cast<int>(north)});
}

void GameScan::fail(std::string_view what) const { fail_on_game(sql_, id(), what); }

void fail_on_stored_move(const Connection& sql, std::int64_t game, std::size_t index) {
  fail_on_game(sql, game, say("ply {0} is not legal", index + 1));
}

}  // namespace pitlog
