// Skims moves that have comments between them, as bots write one after every ply. Such a text is mostly comments, so it
// is read a word at a time, and each comment sixteen bytes at a time.
#include "pitlog/records/formats/skim.h"
#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

// Of the comment that opens at `open`. It is npos if a backslash or another '{' comes first, which need the full
// reading.
std::size_t plain_comment_end(std::string_view text, std::size_t open) {
  for (std::size_t at = open + 1; at < text.size(); at += 16) {
    const auto bytes = Lanes<16>::load(&text[at]);
    const std::uint64_t stops = (bytes.is('}') | bytes.is('\\') | bytes.is('{')).bits();
    if (stops == 0) continue;
    at += std::countr_zero(stops);
    return at < text.size() && text[at] == '}' && at - open < limits::kQuotedBytes ? at : npos;
  }
  return npos;
}

constexpr bool is_plain_blank(char c) { return c == ' ' || c == '\n' || c == '\r'; }

}  // namespace

std::size_t skim_commented_moves(std::string_view text, std::size_t at, RawRecord& record) {
  constexpr std::size_t kLongestWord = std::string_view(" 99. 3 ").size();
  SkimmedMoves& moves = record.skimmed;
  const char* const bytes = text.data();
  std::uint32_t size = moves.size;
  std::uint32_t turns = moves.turns;
  // `at` is just after a ply or its comment.
  while (at + kLongestWord < text.size() && size < SkimmedMoves::kMostPlies) {
    std::size_t next = at + 1;
    const bool is_joined = bytes[at] == '-' && is_digit(bytes[at - 1]);
    if (!is_joined && !is_plain_blank(bytes[at])) break;
    if (!is_joined && bytes[at] == '\r' && bytes[next] == '\n') ++next;
    if (bytes[next] == '{' && !is_joined) {
      const std::size_t close = plain_comment_end(text, next);
      // A second comment on a ply is left to the full reading, which also counts them.
      if (close == npos || bytes[at - 1] == '}') break;
      record.notes.push_back({size, {bytes + next + 1, close - next - 1}, false});
      at = close + 1;
      continue;
    }
    if (!is_digit(bytes[next])) break;

    int number = bytes[next] - '0';
    std::size_t end = next + 1;
    if (is_digit(bytes[end])) number = 10 * number + bytes[end++] - '0';
    const bool is_numbered = bytes[end] == '.';
    if (is_numbered) {
      if (is_joined || number != static_cast<int>(turns) + 1 || bytes[end + 1] != ' ') break;
      next = end + 2;
    }
    // The digit before a dash is taken only with a pit after that: 1-0 and 0-1 are results.
    const bool is_before_dash =
        bytes[next + 1] == '-' && bytes[next] != '0' && bytes[next + 2] > '0' && bytes[next + 2] <= '9';
    if (!is_digit(bytes[next]) || !(is_plain_blank(bytes[next + 1]) || is_before_dash)) break;
    turns += is_numbered ? 1 : 0;
    moves.plies[size++] = static_cast<std::uint8_t>((bytes[next] - '0') | (is_joined ? SkimmedMoves::kSameSide : 0) |
                                                    (is_numbered ? SkimmedMoves::kNumbered : 0));
    at = next + 1;
  }
  moves.size = size;
  moves.turns = turns;
  return at;
}

}  // namespace pitlog
