// Guesses for prose. A move is a small number after a word that many lines have, a board is a run of numbers, and a
// game begins at a line like one that comes before the first move.
#include <re2/re2.h>

#include <algorithm>
#include <climits>

#include "pitlog/records/detect/guesses.h"
#include "pitlog/records/formats/lines.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostGuesses = 4;  // of each pattern
constexpr std::size_t kFewestMoves = 8;
constexpr const char* kRunOfNumbers = R"(((?:\d+[][ ,|]+){7,}\d+))";

std::vector<std::string> lines_of(std::string_view head) {
  std::vector<std::string> lines;
  if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
  for (const std::string_view line : split(head, '\n')) {
    if (!trim(line).empty()) lines.emplace_back(line.substr(0, line.find('\r')));
  }
  return lines;
}

// Unlike RE2::QuoteMeta, it leaves blanks and harmless signs as they are, since people will read the pattern.
std::string literally(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (contains(R"(\^$.|?*+()[]{})", {&c, 1})) pattern += '\\';
    pattern += c;
  }
  return pattern;
}

// A long rule of dashes, or a stray byte, makes a pattern that nobody would want, or that RE2 refuses.
bool is_usable(const std::string& pattern) {
  constexpr std::size_t kLongestPattern = 200;
  return pattern.size() <= kLongestPattern && find_invalid_utf8(pattern) == npos;
}

// "pit (\d+)", the most frequent first.
std::vector<std::string> move_patterns(const std::vector<std::string>& lines) {
  static const RE2 word_and_number(R"((\pL+[^\pL\d]{0,4})(\d+))");
  struct Tally {
    std::size_t count = 0;
    int largest = 0;
  };
  std::map<std::string, Tally> by_word;
  for (const std::string& line : lines) {
    re2::StringPiece rest(line);
    std::string word;
    std::string number;
    while (RE2::FindAndConsume(&rest, word_and_number, &word, &number)) {
      Tally& tally = by_word[word];
      ++tally.count;
      tally.largest = std::max(tally.largest, parse_count(number).value_or(INT_MAX));
    }
  }
  std::vector<std::pair<std::string, Tally>> words(by_word.begin(), by_word.end());
  std::erase_if(words, [](const auto& word) {
    return !is_usable(word.first) || word.second.count < kFewestMoves || word.second.largest > 2 * Move::kMaxPit + 1;
  });
  std::ranges::stable_sort(words, std::greater(), [](const auto& word) { return word.second.count; });
  std::vector<std::string> patterns;
  for (std::size_t i = 0; i < std::min(words.size(), kMostGuesses); ++i)
    patterns.push_back(literally(words[i].first) + R"((\d+))");
  return patterns;
}

// The line up to its first word, with any number for each of its numbers: "^=== Game" of "=== Game 1".
std::string heading_pattern(const std::string& line) {
  static const RE2 through_first_word(R"(^(\PL*\pL*))");
  static const RE2 number(R"(\d+)");
  std::string start;
  RE2::PartialMatch(line, through_first_word, &start);
  std::string pattern = '^' + literally(start);
  RE2::GlobalReplace(&pattern, number, R"(\\d+)");
  return pattern;
}

// The whole line, with any number for each but its last: "^Game \d+, move 1$". Empty unless it has several.
std::string first_move_pattern(const std::string& line) {
  static const RE2 around_last_number(R"(^(.*\d\D+)(\d+\D*)$)");
  static const RE2 number(R"(\d+)");
  std::string start;
  std::string end;
  if (!RE2::FullMatch(line, around_last_number, &start, &end)) return "";
  start = literally(start);
  RE2::GlobalReplace(&start, number, R"(\\d+)");
  return '^' + start + literally(end.substr(0, end.find_last_not_of(" \t") + 1)) + '$';
}

// The last guess is empty: the whole file is one game.
std::vector<std::string> game_patterns(const std::vector<std::string>& lines, const RE2& move, const RE2& board) {
  std::vector<std::string> patterns;
  for (const std::string& line : lines) {
    if (RE2::PartialMatch(line, move) || patterns.size() >= kMostGuesses) break;
    if (RE2::PartialMatch(line, board)) continue;
    for (const std::string& pattern : {heading_pattern(line), first_move_pattern(line)}) {
      if (!pattern.empty() && is_usable(pattern) && std::ranges::count(patterns, pattern) == 0)
        patterns.push_back(pattern);
    }
  }
  patterns.emplace_back();
  return patterns;
}

}  // namespace

std::vector<Layout> guess_prose_layouts(std::string_view head) {
  static const RE2 board(kRunOfNumbers);
  const std::vector<std::string> lines = lines_of(head);
  const bool has_boards =
      std::ranges::any_of(lines, [](const std::string& line) { return RE2::PartialMatch(line, board); });
  std::vector<Layout> layouts{{Format::plies, {}, {}}};
  for (const std::string& move : move_patterns(lines)) {
    for (const std::string& game : game_patterns(lines, RE2(move, RE2::Quiet), board)) {
      Layout layout{{}, {}, {{"move", move}}, has_boards};
      if (!game.empty()) layout.patterns.emplace("game", game);
      if (has_boards) {
        layouts.push_back({{}, {}, layout.patterns});
        layouts.back().patterns.emplace("position", kRunOfNumbers);
      }
      layouts.push_back(std::move(layout));
    }
  }
  return layouts;
}

}  // namespace pitlog
