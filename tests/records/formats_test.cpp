#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

#include "fuzz/target.h"
#include "pitlog/support/unicode.h"
#include "support/catch.h"
#include "support/games.h"
#include "support/reading.h"

using namespace pitlog;
using namespace pitlog::testing;
using Codes = std::vector<std::string>;

namespace {

std::string pgn(std::string_view rest) { return "[Rules \"kalah\"]\n" + std::string(rest); }

}  // namespace

TEST_CASE("a record survives each format in each notation") {
  Random random(4);
  const std::vector<Record> records = awkward_records(random, 300);
  for (const Format format : {Format::pgn, Format::jsonl, Format::csv}) {
    for (std::size_t i = 0; i < kNotationNames.size(); ++i) {
      ReadOptions options;
      options.notation = static_cast<Notation>(i);
      options.piece_size = 3000;
      options.threads = 1 + static_cast<int>(i % 3);
      Reading back = read(write(records, format, *options.notation), options);
      INFO(to_string(format) << ' ' << kNotationNames.at(i) << '\n' << back.told());
      REQUIRE(back.diagnostics.empty());
      for (Record& record : back.records) {
        std::sort(record.tags.begin(), record.tags.end(), [](const Tag& a, const Tag& b) { return a.name < b.name; });
      }
      REQUIRE(back.records == records);
    }
  }
}

TEST_CASE("text that begins with a control character survives each format") {
  for (char control = 1; control < ' '; ++control) {
    const std::string text = std::string(1, control) + "x";
    Record record;
    record.south = trim_unicode(text);
    record.tags = {{record.south, record.south}};
    for (const Format format : {Format::pgn, Format::jsonl, Format::csv}) {
      const Reading back = read(write({record}, format));
      INFO(to_string(format) << ", character " << static_cast<int>(control) << '\n' << back.told());
      CHECK(back.records == std::vector{record});
    }
  }
}

TEST_CASE("a byte order mark takes no column, wherever it stands") {
  const std::string line = "[Rules \"kalah\"] 1. 9 * \uFEFF[Rules \"kalah\"] \uFEFF1. 9 *\n";
  const Reading reading = read("\uFEFF" + line);
  INFO(reading.told());
  REQUIRE(reading.diagnostics.size() == 2);
  CHECK(reading.diagnostics[0].column == 20);
  CHECK(reading.diagnostics[1].column == 43);
}

TEST_CASE("damaged text reads the same however it is cut") {
  Random random(5);
  const std::vector<std::string> splinters{
      "{", "}", "\"", "\n", "\r", "\n\n", "[", "(", ";", "\\", "1-0", ",", "\n[Event \"e\"]\n", "-"};
  for (int round = 0; round < 300; ++round) {
    ReadOptions options;
    options.format = static_cast<Format>(round % 3);
    std::string text = write(awkward_records(random, 5), *options.format);
    for (int damage = 0; damage < 3; ++damage)
      text.replace(random.below(text.size()), random.below(3), random.pick(splinters));
    const std::string fault = broken_promise(text, options);
    INFO(fault << text);
    REQUIRE(fault.empty());
  }
}

TEST_CASE("what the fuzzers found stays mended") {
  int replayed = 0;
  for (const auto& entry : std::filesystem::directory_iterator(PITLOG_SOURCE_DIR "/tests/fuzz/findings")) {
    const std::string name = entry.path().filename();
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const std::string fault = try_input(name.substr(0, name.rfind('-')), bytes.str());
    INFO(name << ": " << fault);
    CHECK(fault.empty());
    ++replayed;
  }
  CHECK(replayed > 0);
}

TEST_CASE("PGN is read as it is found") {
  const Reading reading = read(
      "% a remark\n{before}\n[Rules \"kalah\"]\n\n[Event \"a \\\"b\\\" ]\"] [White \"x \"y\" z\"]\n\n1. "
      "3-6\n\n{1-0\n\n[Event \"no\"]\n} 1 ; rest\n*\n"
      "[Rules \"kalah\"]\n[Result \"0-1\"]\n[Termination \"Resign\"]\n\n[Event \"third\"]\n[Rules \"sharam\"]\nе1–g1 "
      "1... h2-f2");
  INFO(reading.told());
  REQUIRE(reading.diagnostics.empty());
  REQUIRE(reading.records.size() == 3);
  CHECK(reading.records[0].event == "a \"b\" ]");
  CHECK(reading.records[0].south == "x \"y\" z");
  CHECK(reading.records[0].notes ==
        std::vector<Note>{{0, "before", ""}, {2, "1-0\n\n[Event \"no\"]", ""}, {3, "rest", ""}});
  CHECK(reading.records[1].termination == "resign");
  CHECK(reading.records[1].plies.empty());
  CHECK(to_string(reading.records[2].plies.at(0).move) == "e1-g1");
}

TEST_CASE("one game's fault hides no other game") {
  for (const char* broken :
       {"1. 3 {never closed\n\n", "1. 3 (never closed\n\n", "1. 3 what *\n", "[Event \"x]\n1. 3 *\n", "1. 3- *\n"}) {
    const Reading reading = read(pgn(broken) + pgn("1. 1 {fine} *\n"));
    INFO(broken << reading.told());
    CHECK(reading.codes() == Codes{"syntax"});
    CHECK(reading.records.size() == 1);
  }
  CHECK(read("rules,south,moves\nkalah,\"open,3\nkalah,\"b\",1\n").records.size() == 1);
}

TEST_CASE("a false claim about the side is wrong-side, whatever else is wrong") {
  CHECK(read(pgn("1. 1-9")).codes() == Codes{"wrong-side"});
  CHECK(read(pgn("1. 1 2. 9")).codes() == Codes{"wrong-side"});
  CHECK(read(pgn("1. 3 1... 1")).codes() == Codes{"wrong-side"});
  CHECK(read(pgn("1. 1 9")).codes() == Codes{"illegal-move"});
  CHECK(read(pgn("1. 3 6 1... 1 3. 5")).codes() == Codes{"move-number"});
}

TEST_CASE("the first row of the table of endings decides") {
  const auto ending = [](std::string_view tags, std::string_view moves) {
    const Reading reading =
        read("[Rules \"kalah:pits=2\"]\n[Position \"1,1/1,2 9-3 s\"]\n" + std::string(tags) + std::string(moves));
    return reading.diagnostics.empty()
               ? std::string(to_string(reading.records.at(0).result)) + ' ' + reading.records[0].termination
               : reading.diagnostics[0].code;
  };
  CHECK(ending("", "2 1") == "1-0 ");
  CHECK(ending("[Termination \"resign\"]", "2 1 0-1") == "result-mismatch");
  CHECK(ending("[Score \"12-3\"]", "2 1") == "score-unswept");
  CHECK(ending("[Score \"12-4\"]", "2 1") == "score-mismatch");
  CHECK(ending("", "2") == "* ");
  CHECK(ending("[Termination \"time\"]", "2 0-1") == "0-1 time");
  CHECK(ending("", "2 1-0") == "1-0 majority");
  CHECK(ending("", "2 1/2-1/2") == "result-mismatch");
  const std::string shuffle = "a1-a2 l2-l1 a2-a1 l1-l2 ";
  CHECK(read("[Rules \"sharam\"]" + shuffle + "1/2-1/2").codes() == Codes{"result-unexplained"});
  CHECK(read("[Rules \"sharam\"]" + shuffle + shuffle + "1/2-1/2").records.at(0).termination == "repetition");
}

TEST_CASE("past a limit there is an error, and the next game is read") {
  std::string plies;
  std::string tags;
  for (std::size_t i = 0; i <= limits::kPlies; ++i) plies += "1 ";
  for (std::size_t i = 0; i <= limits::kTags; ++i) tags += "[t" + std::to_string(i) + " \"\"]\n";
  for (const std::string& large : {plies, tags, std::string(65, '(') + std::string(65, ')')}) {
    const Reading reading = read(pgn(large + " *\n") + pgn("*"));
    CHECK(reading.codes() == Codes{"limit"});
    CHECK(reading.records.size() == 1);
  }
  CHECK(read(R"({"rules":"kalah","moves":[],"x":)" + std::string(70, '[') + std::string(70, ']') + "}").codes() ==
        Codes{"limit"});
}

TEST_CASE("dates are read as people spell them") {
  for (const char* text :
       {"2026.03.14", "2026/3/14", "20260314", "14.03.2026", "3/14/26", "14 March 2026", "Sat, Mar 14th, 2026",
        "14-Mar-26", "14 марта 2026 г.", "2026-03-14T18:30:00Z", "3/14/2026 6:30 PM"}) {
    INFO(text);
    CHECK(parse_date(text).date == Date{2026, 3, 14});
  }
  CHECK(parse_date("2026.??.??").date == Date{2026, 0, 0});
  CHECK(parse_date("2024-02-29").date == Date{2024, 2, 29});
  for (const char* text : {"2026-02-29", "2026-13-01", "2026-00-10", "460951", "soon", "13/13/2026"})
    CHECK_FALSE(parse_date(text).readable());
  CHECK_FALSE(parse_date("03/04/2026").date);
  CHECK(parse_date("03/04/2026", DateOrder::dmy).date == Date{2026, 4, 3});
  CHECK_FALSE(parse_date("03/14/2026", DateOrder::dmy).date);
}
