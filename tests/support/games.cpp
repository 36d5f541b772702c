#include "support/games.h"

#include <algorithm>

#include "pitlog/games/catalogue.h"

namespace pitlog::testing {
namespace {

std::string awkward_text(Random& random) {
  static const std::vector<std::string> parts{
      "a",    "Аня",     "\"", "\\", "]",    "[Event \"x\"]", "{",   "}", ";",   ",",  "'", "=",     "1-0",   "\\u0041",
      "x\ny", "x\n\n[y", "%",  "#",  "x\ty", "\x1b",          "007", "-", "x y", "棋", "(", "12-10", "moves", "tag:"};
  std::string text;
  for (std::size_t count = 1 + random.below(3); count > 0; --count) text += random.pick(parts);
  return text;
}

void decorate(Record& record, Random& random) {
  static const std::vector<std::string> marks{"!", "?!", "$4", "! $1 (3 {a ) b} (1) 2)", "(5)"};
  static const std::vector<std::string> names{"Site", "time control", "winner", "game", "comments",
                                              "ходы", "a\"b",         "tag:x",  ""};
  for (std::string* text : {&record.south, &record.north, &record.event, &record.round}) {
    if (random.below(2) == 0) *text = awkward_text(random);
  }
  for (std::string* name : {&record.south, &record.north}) {
    if (*name == "-") name->clear();  // which is nobody
  }
  const auto part = [&](int least, std::size_t count) {
    return random.below(5) == 0 ? 0 : least + static_cast<int>(random.below(count));
  };
  record.date = {part(1990, 50), part(1, 12), part(1, 28)};
  for (const std::string& name : names) {
    if (random.below(6) == 0)
      record.tags.push_back(
          {name, random.below(4) == 0 ? (random.below(2) == 0 ? "" : " padded ") : awkward_text(random)});
  }
  std::sort(record.tags.begin(), record.tags.end(), [](const Tag& a, const Tag& b) { return a.name < b.name; });
  for (int ply = 0; ply <= static_cast<int>(record.plies.size()); ++ply) {
    if (random.below(12) == 0) record.note_at(ply).comment = awkward_text(random);
    if (random.below(12) == 0) record.note_at(ply).annotation = random.pick(marks);
  }
  if (!record.played_out && random.below(2) == 0) {
    record.result = static_cast<Result>(1 + random.below(3));
    record.termination = "agreement";
    if (!record.plies.empty()) record.score = Score{12, 10};
  }
}

}  // namespace

RuleSet random_rules(Random& random) {
  RuleSet rules = RuleSet::parse(random.below(4) == 0 ? "sharam" : "kalah");
  for (const RuleOption& option : options_of(rules.game())) {
    rules = option.values.empty()
                ? rules.with(option.name, std::to_string(option.least + random.below(option.most - option.least + 1)))
                : rules.with(option.name, random.pick(option.values).name);
  }
  return rules;
}

Record random_game(Random& random, const Position& start, std::size_t most_plies) {
  Record record;
  record.rules = start.rules();
  if (start != Position(record.rules)) record.set_up = start;
  Position position = start;
  while (!position.over() && record.plies.size() < most_plies) {
    record.plies.push_back({random.pick(position.legal_moves()), position.mover()});
    position.play(record.plies.back().move);
  }
  record.played_out = position.over();
  record.result = position.result();
  if (position.over()) record.score = position.score();
  return record;
}

int minimax(const Position& position, std::map<std::string, int>& known) {
  if (position.over()) return position.score()->lead(Side::south);
  const std::string text = position.text();
  if (const auto found = known.find(text); found != known.end()) return found->second;
  const int way = position.mover() == Side::south ? 1 : -1;
  int best = INT32_MIN;
  for (const Move move : position.legal_moves()) {
    Position next = position;
    next.play(move);
    best = std::max(best, way * minimax(next, known));
  }
  return known[text] = way * best;
}

std::vector<Record> awkward_records(Random& random, std::size_t count) {
  std::vector<Record> records;
  while (records.size() < count) {
    Position start(random_rules(random));
    if (random.below(4) == 0) {
      const Record opening = random_game(random, start, 3);
      start = opening.position_after(opening.plies.size());
    }
    if (!start.over()) decorate(records.emplace_back(random_game(random, start, random.below(90))), random);
  }
  return records;
}

}  // namespace pitlog::testing
