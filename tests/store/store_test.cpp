#include <algorithm>
#include <span>
#include <vector>

#include "pitlog/store/database.h"
#include "pitlog/store/game_writer.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/position_search.h"
#include "pitlog/store/records.h"
#include "pitlog/store/sources.h"
#include "support/catch.h"
#include "support/games.h"

using namespace pitlog;
using namespace pitlog::testing;

namespace {

constexpr index::Sizes kSmall{50, 1500};

void store(Database& database, std::span<const Record> records) {
  Change change(database, "test");
  Source source;
  save_source(database.sql(), source);
  Rows rows;
  for (const Record& record : records) rows.add(record);
  GameWriter(change).append(rows, source.id);
  index::update(database.sql(), 2, kSmall);
  change.commit({});
}

Visits naive_visits(const std::vector<Record>& records, const Position& target) {
  Visits visits;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = records[i];
    if (record.rules != target.rules() || (record.plies.empty() && record.result != Result::unfinished)) continue;
    Position position = record.start();
    std::size_t ply = 0;
    while (position != target && ply < record.plies.size()) position.play(record.plies[ply++].move);
    if (position != target) continue;
    const auto margin =
        record.played_out && record.score ? std::optional(record.score->south - record.score->north) : std::nullopt;
    visits.by_move[ply < record.plies.size() ? record.plies[ply].move : Move()].add(record.result, margin);
    visits.ids.push_back(static_cast<std::int64_t>(i) + 1);
  }
  return visits;
}

// Some start where another game stood, some repeat another, and some are only a result.
std::vector<Record> tangled_games(Random& random, const RuleSet& rules, std::size_t count) {
  std::vector<Record> games{random_game(random, Position(rules), 60)};
  while (games.size() < count) {
    const Record other = random.pick(games);
    const Position midway = other.position_after(random.below(other.plies.size() + 1));
    const std::size_t kind = random.below(20);
    games.push_back(
        kind < 5 ? other
                 : random_game(random, kind == 5 && !midway.over() ? midway : Position(rules), random.below(120)));
    if (kind == 6) {
      games.back() = random_game(random, Position(rules), 0);
      games.back().result = Result::draw;
    }
  }
  return games;
}

}  // namespace

TEST_CASE("a record survives the database") {
  Random random(6);
  const std::vector<Record> records = awkward_records(random, 300);
  Database database = Database::scratch();
  store(database, records);
  std::vector<Record> back;
  for_each_record(database.sql(), {}, [&](const Record& record, std::int64_t /*id*/) {
    back.push_back(record);
    return true;
  });
  CHECK(back == records);
}

TEST_CASE("the games that reach a position are those that a naive replay finds") {
  Random random(7);
  for (const char* name : {"kalah", "kalah-home:pits=3,seeds=2,pie=turn,leftover=none", "mankalah",
                           "kalah-empty:pits=4,seeds=3,leftover=finisher", "kalah:pits=9,seeds=1,end=mover",
                           "sharam:balls=2,goal=half", "sharam:jumps=chain", "oware", "toguz"}) {
    const RuleSet rules = RuleSet::parse(name);
    std::vector<Record> records = tangled_games(random, rules, 2400);
    records[77] = random_game(random, Position(RuleSet::parse("kalah:seeds=5")), 9);
    Database database = Database::scratch();
    // Instalments that fill a segment, merge small ones, and leave a tail.
    std::span<const Record> rest = records;
    for (const std::size_t size : {2000, 100, 100, 170, 30}) {
      store(database, rest.first(size));
      rest = rest.subspan(size);
    }
    REQUIRE(index::uncovered(database.sql()).back().first == 2371);
    REQUIRE(index::verify(database.sql()).empty());

    std::vector<Position> targets{Position(rules)};
    while (targets.size() < 25) {
      const Record game = random.pick(records);
      const std::size_t ply = std::min(game.plies.size(), random.below(targets.size() % 2 == 0 ? 5 : 100));
      if (game.rules == rules) targets.push_back(game.position_after(ply));
    }
    // Near its end a game is followed to its end marks, and a last position is told by the score.
    for (std::size_t back = 0; targets.size() < 45; ++back) {
      const Record game = random.pick(records);
      if (game.rules == rules && game.plies.size() > 4)
        targets.push_back(game.position_after(game.plies.size() - back % 5));
    }
    Filter whole;
    whole.rules = rules;
    Filter unindexed = whole;
    unindexed.ids = IdRanges::of_ranges({IdRange()});
    const auto counted = PositionSearch(database.sql(), whole).find(targets);
    const auto replayed = PositionSearch(database.sql(), unindexed).find(targets);
    auto listed = PositionSearch(database.sql(), whole).find(targets, true);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      INFO(name << " at " << targets[i].text());
      const Visits expected = naive_visits(records, targets[i]);
      std::sort(listed[i].ids.begin(), listed[i].ids.end());
      REQUIRE(counted[i].by_move == expected.by_move);
      REQUIRE(PositionSearch(database.sql(), whole).find({targets[i]})[0].by_move == expected.by_move);
      REQUIRE(replayed[i].by_move == expected.by_move);
      REQUIRE(listed[i].ids == expected.ids);
    }
  }
}

TEST_CASE("a filter that is judged block by block, as positions call for it, agrees with the rows") {
  Random random(9);
  const std::vector<Record> records = tangled_games(random, RuleSet(), 4000);
  Database database = Database::scratch();
  store(database, records);
  std::vector<Filter> filters(3);
  filters[0].result = Result::north_wins;
  filters[1].min_plies = 45;
  filters[2].shape = Shape::parse("*,*,*,*,*,9+/*,*,*,*,*,*");
  for (const Filter& filter : filters) {
    Filter unindexed = filter;
    unindexed.ids = IdRanges::of_ranges({IdRange()});
    PositionSearch search(database.sql(), filter);
    std::uint64_t found = 0;
    // The deep positions come first, so that the start finds some of its blocks judged already.
    for (const std::size_t ply : {30, 30, 12, 5, 3, 200, 2, 1, 0}) {
      const Record game = random.pick(records);
      const std::vector targets{game.position_after(std::min(ply, game.plies.size()))};
      const Visits visits = search.find(targets)[0];
      REQUIRE(visits.by_move == PositionSearch(database.sql(), unindexed).find(targets)[0].by_move);
      found += visits.games();
    }
    CHECK(found > 300);
  }
}

TEST_CASE("games indexed on other threads while they are stored have the index that their rows give") {
  Random random(8);
  std::vector<Record> records = tangled_games(random, RuleSet(), 900);
  for (Record& record : awkward_records(random, 150)) records.at(random.below(records.size())) = std::move(record);
  Rows rows;
  for (const Record& record : records) rows.add(record);
  for (const int threads : {1, 2}) {
    Database database = Database::scratch();
    store(database, std::span(records).first(7));
    Change change(database, "test");
    GameWriter writer(change);
    writer.index_while_appending(threads, {50, 250});
    CHECK(writer.append(rows, 1) == 8);
    writer.finish_index();
    CHECK(database.sql().number("SELECT count(*) FROM index_segment") == 4);
    const std::vector<IdRange> gaps = index::uncovered(database.sql());
    REQUIRE(gaps.size() == 2);
    CHECK(gaps[0].last == 7);
    CHECK(gaps[1].first == 908);
    CHECK(index::verify(database.sql()).empty());
  }
}
