#include <bit>
#include <set>

#include "pitlog/games/catalogue.h"
#include "pitlog/rules/boards.h"
#include "pitlog/rules/phrases.h"
#include "support/catch.h"
#include "support/games.h"

using namespace pitlog;
using namespace pitlog::testing;

namespace {

std::string after(std::string_view rules, std::string_view text, std::string_view move) {
  Position position = Position::set_up(RuleSet::parse(rules), text);
  position.play(*Move::parse(move));
  return position.text();
}

}  // namespace

TEST_CASE("a rule set has one name") {
  CHECK(RuleSet::parse(" Kalah : Capture = ANY , seeds=6").name() == "kalah-home:seeds=6");
  CHECK(RuleSet::parse("kalah:pie=sowing,seeds=7,pits=7").name() == "mankalah");
  CHECK(RuleSet::parse("mankalah:pie=off").name() == "mankalah:pie=off");
  CHECK(RuleSet::parse("mankalah:pits=6").name() == "mankalah:pits=6");
  CHECK(RuleSet::parse("mankalah:pits=5,seeds=4").name() == "kalah:pits=5,pie=sowing");
  CHECK(RuleSet::parse("kalah-empty:capture=none").name() == "kalah:capture=none");
  CHECK(RuleSet::parse("sharam:goal=half,balls=3").name() == "sharam:balls=3,goal=half");
  for (const char* bad : {"", "chess", "kalah:pits=0", "kalah:pits=15", "kalah:seeds=25", "kalah:balls=2", "kalah:pits",
                          "kalah:pits=3,pits=4", "sharam:balls=1", "kalah:capture=2", "kalah:capture=0"}) {
    CHECK_THROWS_AS(RuleSet::parse(bad), RulesError);
  }
}

TEST_CASE("each capture rule takes what it says") {
  // The last seed falls in North's empty pit 1, which faces South's pit 3.
  const char* across = "0,3,4/0,1,1 0-0 s";
  CHECK(after("kalah-home:pits=3", across, "2") == "0,0,0/0,0,0 7-2 -");
  CHECK(after("kalah:pits=3", across, "2") == "0,0,5/1,1,1 1-0 n");
  // It falls in South's empty pit 2, which faces an empty pit.
  const char* lone = "1,0,2/1,0,1 0-0 s";
  CHECK(after("kalah:pits=3", lone, "1") == "0,1,2/1,0,1 0-0 n");
  CHECK(after("kalah-empty:pits=3", lone, "1") == "0,0,2/1,0,1 1-0 n");
  CHECK(after("kalah:pits=3,capture=none", "1,0,2/1,5,1 0-0 s", "1") == "0,1,2/1,5,1 0-0 n");
}

TEST_CASE("an impossible start is refused") {
  for (const char* bad : {"0,0/1,1 0-0 s", "1,1/0,0 0-0 s", "1/1,1 0-0 s", "1,1/1,1 0-0 s pie", "1,1/1,1 0-0 -",
                          "600,70/1,2 0-0 s", "1,1/1,1 0 s", "1,x/1,1 0-0 s", "65537,1/1,1 0-0 s"}) {
    CHECK_THROWS_AS(Position::set_up(RuleSet::parse("kalah:pits=2"), bad), RulesError);
  }
  CHECK_NOTHROW(Position::set_up(RuleSet::parse("kalah:pits=2,end=mover"), "600,72/0,0 0-0 s"));
  for (const char* bad : {"S.../..NN s", "N.N./..SS n", "SS./..NN s", "SX../..NN s"}) {
    CHECK_THROWS_AS(Position::set_up(RuleSet::parse("sharam:balls=2"), bad), RulesError);
  }
}

TEST_CASE("a refused move is explained, and changes nothing") {
  Position position = Position::set_up(RuleSet(), "1,1,0,0,1,1/1,1,1,1,1,1 0-0 s");
  const Position before = position;
  CHECK(explain_refusal(position, Move::sow(3)) == "pit 3 is empty; South can play 1, 2, 5 or 6");
  CHECK_THROWS_AS(position.play(Move::sow(3)), RulesError);
  CHECK(position == before);
}

TEST_CASE("seeds and balls are conserved, and a position's text reads back") {
  Random random(1);
  for (int game = 0; game < 400; ++game) {
    const RuleSet rules = random_rules(random);
    Position position(rules);
    for (const Ply ply : random_game(random, position, 300).plies) {
      position.play(ply.move);
      REQUIRE(Position::parse(rules, position.text()) == position);
      if (const SharamPosition* board = position.sharam()) {
        REQUIRE(std::popcount(board->balls(Side::south)) == rules.balls());
        REQUIRE(std::popcount(board->balls(Side::south) | board->balls(Side::north)) == 2 * rules.balls());
      } else if (!position.over() || rules.leftover() != Leftover::none) {
        REQUIRE(position.kalah()->total_seeds() == 2 * rules.pits() * rules.seeds());
      }
    }
  }
}

TEST_CASE("a move of Po Sharam is accepted exactly if it is listed") {
  Random random(2);
  for (const RuleSet& rules : variants_of(RuleSet::parse("sharam:balls=5"))) {
    Position position(rules);
    for (const Ply ply : random_game(random, position, 200).plies) {
      const MoveList listed = position.legal_moves();
      std::set<Move> accepted;
      for (int code = 0; code <= Move::pass().code(); ++code) {
        if (position.is_legal(Move::from_code(code))) accepted.insert(Move::from_code(code));
      }
      REQUIRE(std::equal(listed.begin(), listed.end(), accepted.begin(), accepted.end()));
      position.play(ply.move);
    }
  }
}

TEST_CASE("the packed board plays as the plain one under every option that it knows") {
  Random random(3);
  for (int pits = 1; pits <= PackedKalah::kMaxPits; ++pits) {
    for (const char* seeds : {"1", "4", "9", "18"}) {
      for (const RuleSet& rules : variants_of(RuleSet().with("pits", std::to_string(pits)).with("seeds", seeds))) {
        if (!PackedKalah::knows(rules)) continue;
        KalahPosition plain(rules);
        PackedKalah packed(plain);
        bool same = true;
        while (same && !plain.over()) {
          for (int code = 0; code <= 16; ++code)
            same = same && packed.is_legal(Move::from_code(code)) == plain.is_legal(Move::from_code(code));
          const Move move = random.pick(plain.legal_moves());
          const Effect slow = plain.play(move);
          const Effect fast = packed.play(move);
          same = same && packed.unpack() == plain && packed.hash() == plain.hash() && packed.score() == plain.score() &&
                 fast.captured == slow.captured && fast.extra_move == slow.extra_move;
        }
        INFO(rules.name() << " at " << plain.text());
        REQUIRE(same);
      }
    }
  }
}
