// Skimming and replaying in lanes must change nothing but the speed.
#include "pitlog/records/formats/skim.h"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/games/kalah/game.h"
#include "pitlog/games/toguz/game.h"
#include "pitlog/records/formats/writers.h"
#include "support/catch.h"
#include "support/games.h"
#include "support/reading.h"

using namespace pitlog;
using namespace pitlog::testing;

namespace {

template <class Test>
void in_each_width(const Test& test) {
  test();
  const bool wide = std::exchange(use_wide_lanes, false);
  if (wide) test();
  use_wide_lanes = wide;
}

// What the rules say, one seed at a time: each ply with its side, and the end. Nothing if a ply is not legal.
std::optional<std::pair<std::vector<int>, KalahPosition>> plainly(const RuleSet& rules, const SkimmedMoves& moves) {
  KalahPosition position(rules);
  std::vector<int> plies;
  for (std::size_t i = 0; i < moves.size; ++i) {
    const Move move = Move::from_code(moves.plies[i]);
    if (!position.is_legal(move)) return std::nullopt;
    plies.push_back(move.code() | (position.mover() == Side::north ? SkimmedMoves::kNorth : 0));
    position.play(move);
  }
  return {{plies, position}};
}

// A third of them have a ply changed or added, which may or may not be legal.
std::vector<SkimmedMoves> random_moves(Random& random, const RuleSet& rules, std::size_t count) {
  std::vector<SkimmedMoves> games(count);
  for (SkimmedMoves& game : games) {
    const std::size_t most = random.below(3) == 0 ? random.below(30) : SkimmedMoves::kMostPlies - 1;
    for (const Ply ply : random_game(random, Position(rules), most).plies) game.plies[game.size++] = ply.move.code();
    if (random.below(3) != 0) continue;
    const std::size_t at = random.below(2) == 0 ? game.size : random.below(std::min<std::size_t>(game.size, 4) + 1);
    game.plies[at] = random.below(4) == 0 ? Move::swap().code() : random.below(rules.pits() + 2);
    game.size += at == game.size ? 1 : 0;
  }
  return games;
}

std::vector<Record> plain_records(Random& random, const std::vector<std::string>& rule_sets, std::size_t count) {
  static const std::vector<std::string> names{"a",        "gen-1", "gen-2",
                                              "the bot.", "Аня",   "an example with a very long name indeed"};
  std::vector<Record> records;
  for (std::string rules = random.pick(rule_sets); records.size() < count;) {
    if (random.below(8) == 0) rules = random.pick(rule_sets);
    Record& record = records.emplace_back(random_game(random, Position(RuleSet::parse(rules)), 1 + random.below(200)));
    record.south = random.pick(names);
    record.north = random.pick(names);
    record.date = {2024, 2, 26 + static_cast<int>(random.below(4))};
    if (random.below(4) == 0) record.tags.push_back({"Clock", "300"});
    const bool is_of_bots = random.below(4) == 0;
    for (int ply = 1; is_of_bots && ply <= std::ssize(record.plies); ++ply) {
      if (random.below(8) != 0)
        record.note_at(ply).comment = random.below(50) == 0 ? "a {b} 1-0" : "[%eval -2] [%emt 0.012]";
    }
    if (random.below(8) == 0) record.note_at(static_cast<int>(record.plies.size())).comment = "last";
  }
  return records;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
    text.replace(at, old.size(), with);
  return text;
}

// The diagnostics and the number of valid games, when no game is asked for.
std::pair<std::string, std::uint64_t> verdicts(const std::string& text, const ReadOptions& options) {
  struct Nothing final : Batch {
    [[nodiscard]] bool needs_games() const override { return false; }
    void add(const CheckedGame& /*game*/) override {}
    bool deliver(const Delivery& /*delivery*/) override { return true; }
  };
  Reading reading;
  const LogSummary summary =
      Log(Input::from_bytes(text), "log", options)
          .read([] { return std::make_unique<Nothing>(); },
                [&](const Diagnostic& diagnostic) { reading.diagnostics.push_back(diagnostic); });
  return {reading.told(), summary.valid};
}

// Requires that skimming changes nothing. Returns the number of diagnostics.
std::size_t faults_either_way(const std::string& text, ReadOptions options) {
  const Reading quick = read(text, options);
  const auto [told, valid] = verdicts(text, options);
  options.skim = false;
  const Reading full = read(text, options);
  INFO(text);
  REQUIRE(quick.told() == full.told());
  REQUIRE(quick.records == full.records);
  REQUIRE(told == full.told());
  REQUIRE(valid == full.records.size());
  return full.diagnostics.size();
}

// In the game's own notation.
std::string own_pgn(const std::vector<Record>& records) {
  std::string text;
  for (const Record& record : records) write_pgn(text, record);
  return text;
}

SkimmedMoves skimmed(const std::string& moves, std::string& rest) {
  const std::string text = "  " + moves + std::string(kTextPadding, '1');
  SkimmedMoves found;
  rest = moves.substr(skim_moves(std::string_view(text).substr(0, 2 + moves.size()), 2, found) - 2);
  return found;
}

}  // namespace

TEST_CASE("games in lanes play as on the plain board under every option that they know") {
  in_each_width([] {
    Random random(6);
    for (int pits = 1; pits <= 9; ++pits) {
      for (const int seeds : {1, 4, std::min(24, 127 / pits)}) {
        for (const RuleSet& rules :
             variants_of(RuleSet().with("pits", std::to_string(pits)).with("seeds", std::to_string(seeds)))) {
          if (rules.capture() == Capture::facing || rules.has_relays() || !rules.has_extra_moves()) continue;
          const std::vector<SkimmedMoves> given =
              random_moves(random, rules, 1 + random.below(random.below(8) == 0 ? 40 : 8));
          std::vector<SkimmedMoves> games = given;
          std::vector<SkimmedMoves*> group;
          group.reserve(games.size());
          for (SkimmedMoves& game : games) group.push_back(&game);
          Kalah::replay_in_lanes(rules, Notation::pits, group);
          for (std::size_t i = 0; i < games.size(); ++i) {
            const auto expected = plainly(rules, given[i]);
            const auto& end = games[i].end;
            const bool same =
                !expected ? !end
                          : end && end->over == expected->second.over() && end->score == expected->second.score() &&
                                std::equal(expected->first.begin(), expected->first.end(), games[i].plies.begin());
            if (!same) FAIL(rules.name() << ", game " << i);
          }
        }
      }
    }
    SUCCEED();
  });
}

TEST_CASE("plain moves are skimmed up to the first thing that is not") {
  in_each_width([] {
    std::string rest;
    const SkimmedMoves moves = skimmed("1. 3-6 swap 2.1\r\n4,0 1-0", rest);
    CHECK(rest == " 1-0");
    CHECK(moves.turns == 2);
    CHECK(moves.first_at == 5);
    CHECK(std::vector<int>(moves.plies.begin(), moves.plies.begin() + moves.size) ==
          std::vector<int>{3 | SkimmedMoves::kNumbered, 6 | SkimmedMoves::kSameSide, 15, 1 | SkimmedMoves::kNumbered, 4,
                           0});
    std::string game;
    for (int turn = 1; turn <= 99; ++turn) game += std::to_string(turn) + ". 1 2 ";
    CHECK(skimmed(game + "3", rest).size == 199);
    CHECK(rest.empty());
    for (const char* other : {"2. 3", "1. 3 4 3. 5", "12", "1... 3", "e1-g1", "3!", "1-0"})
      CHECK(skimmed(other, rest).size == 0);
  });
}

TEST_CASE("a log reads the same with and without skimming, however it is damaged") {
  const std::vector<std::string> splinters{"",  " ",  "\n", "\r\n", "-",  ".",   ". ",   "0",  "1", "2",
                                           "3", "7",  "9",  ",",    "\"", "\\",  "[",    "]",  "{", "}",
                                           ":", "\t", "é",  "1-0",  "*",  "{c}", "swap", "1. "};
  in_each_width([&] {
    Random random(7);
    std::size_t faults = 0;
    for (int round = 0; round < 360; ++round) {
      ReadOptions options;
      options.format = static_cast<Format>(round % 3);
      options.notation = round % 5 == 0 ? Notation::zero : Notation::pits;
      options.check.hints = round % 30 < 3;
      options.check.keep_prefix = round % 7 == 0;
      const std::vector<Record> records = plain_records(
          random, {"kalah", "kalah-home:seeds=6", "mankalah", "kalah:pits=3,pie=turn", "sharam:balls=2"}, 40);
      std::string text = write(records, *options.format, *options.notation);
      if (round % 4 == 1) text = replaced(text, "\n", "\r\n");
      if (round % 4 == 2 && options.format == Format::jsonl) text = replaced(replaced(text, ",", ", "), ":[", ": [");
      if (round % 8 == 2 && options.format == Format::jsonl) text = replaced(text, "\":\"", "\": \"");
      for (int digit = 0; digit <= 9 && round % 8 >= 6 && options.format == Format::jsonl; ++digit)
        for (const char* after : {",", "]"})
          text = replaced(text, '"' + std::to_string(digit) + '"' + after, std::to_string(digit) + after);
      REQUIRE(read(text, options).records == records);

      for (int damage = 0; damage < 25; ++damage)
        text.replace(random.below(text.size()), random.below(2), random.pick(splinters));
      faults += faults_either_way(text, options);
    }
    CHECK(faults > 1000);
  });
}

TEST_CASE("Toguz Kumalak is skimmed, and ends in lanes as on the plain board") {
  in_each_width([] {
    Random random(8);
    for (const char* size : {"toguz", "bestemshe", "toguz:pits=2,seeds=12", "toguz:pits=4,seeds=2"}) {
      for (const RuleSet& rules : variants_of(RuleSet::parse(size))) {
        for (int round = 0; round < 20; ++round) {
          const Record record = random_game(random, Position(rules), 1 + random.below(SkimmedMoves::kMostPlies));
          const std::string game = own_pgn({record}) + "[Event \"next\"]";
          const std::string padded = game + std::string(kTextPadding, '1');
          SkimmedMoves moves;
          skim_landings(std::string_view(padded).substr(0, game.size()), game.find("\n1. ") + 1, moves);
          Toguz::replay_in_lanes(rules, Notation::pits, std::array{&moves});
          Position last(rules);
          for (const Ply ply : record.plies) last.play(ply.move);
          if (std::max(last.score()->south, last.score()->north) > 99) continue;  // three digits are not plain
          INFO(game);
          REQUIRE(moves.size == record.plies.size());
          REQUIRE((moves.end && moves.end->over == last.over() && moves.end->score == last.score()));
        }
      }
    }
  });
}

TEST_CASE("a log in PlayOK's notation reads the same with and without skimming, however it is damaged") {
  const std::vector<std::string> splinters{"",  " ", "\n", "\r\n", ".", ". ", "0", "1",   "2",   "5",
                                           "9", "(", ")",  "(4)",  "X", "х",  "*", "1-0", "{c}", "12 "};
  in_each_width([&] {
    Random random(9);
    std::size_t faults = 0;
    for (int round = 0; round < 60; ++round) {
      ReadOptions options;
      options.check.hints = false;
      options.check.keep_prefix = round % 7 == 0;
      std::vector<Record> records = plain_records(random, {"toguz", "bestemshe", "toguz:majority=plays"}, 40);
      for (Record& record : records) {
        if (!record.played_out) record.result = static_cast<Result>(random.below(4));
      }
      std::string text = own_pgn(records);
      if (round % 2 == 1) text = replaced(text, "\n", "\r\n");
      if (round % 5 == 0) text = replaced(text, "[Rules \"bestemshe\"]", "[Rules \"kalah\"]");
      for (int damage = 0; damage < 25; ++damage)
        text.replace(random.below(text.size()), random.below(2), random.pick(splinters));
      faults += faults_either_way(text, options);
    }
    CHECK(faults > 500);
  });
}
