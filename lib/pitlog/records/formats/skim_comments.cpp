// Skims comments, as bots write one for every ply. Such a text is mostly comments, so what is between them is read a
// word at a time, and each comment many bytes at a time.
#include <array>
#include <cassert>
#include <cstring>

#include "pitlog/records/formats/skim.h"
#include "pitlog/records/formats/skim_window.h"
#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

// Gives the offsets of the braces and backslashes, in turn. They come from whole windows, and so the search for the end
// of one comment does not wait for the reading of the ply before it.
class Stops {
 public:
  Stops(std::string_view text, std::size_t at) : text_(text), window_(at), stops_(stops_in_window()) {}

  /// At least the size of the text, if there is none left.
  [[gnu::always_inline]] std::size_t next() {
    while (stops_ == 0) {
      if (window_ + skim::kWindow >= text_.size()) return text_.size();
      window_ += skim::kWindow;
      stops_ = stops_in_window();
    }
    const std::size_t stop = window_ + std::countr_zero(stops_);
    stops_ &= stops_ - 1;
    return stop;
  }

 private:
  [[gnu::always_inline]] std::uint64_t stops_in_window() const {
    std::uint64_t stops = 0;
    for (std::size_t at = 0; at < skim::kWindow; at += 16) {
      const auto bytes = Lanes<16>::load(text_.data() + window_ + at);
      stops |= (bytes.is('{') | bytes.is('}') | bytes.is('\\')).bits() << at;
    }
    return stops;
  }

  std::string_view text_;
  std::size_t window_;
  std::uint64_t stops_;
};

// "7. " or "12. ", as the low bytes of a word.
struct TurnNumber {
  std::uint32_t bytes = 1;
  std::uint32_t mask = 0;  // with these two, nothing matches
  std::uint32_t size = 0;
};

// By the number of turns before.
constexpr auto kTurnNumbers = [] {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint32_t kDotAndBlank = '.' | ' ' << 8;
  std::array<TurnNumber, 100> numbers{};
  for (std::uint32_t turn = 1; turn < numbers.size(); ++turn) {
    const std::uint32_t last_three = ('0' + turn % 10) | kDotAndBlank << 8;
    numbers.at(turn - 1) = turn < 10 ? TurnNumber{last_three, 0xFFFFFF, 3}
                                     : TurnNumber{('0' + turn / 10) | last_three << 8, 0xFFFFFFFF, 4};
  }
  return numbers;
}();

constexpr bool is_plain_blank(char c) { return c == ' ' || c == '\n' || c == '\r'; }

// The object's quotes are each `Quotes` bytes long.
template <std::size_t Quotes>
std::size_t skim_members(std::string_view text, std::size_t at, std::vector<RawNote>& notes) {
  constexpr std::size_t kLongestKey = 3;
  const char* const bytes = text.data();  // may be read into the padding
  const auto has_quote = [bytes](std::size_t place) { return std::memcmp(bytes + place, R"("")", Quotes) == 0; };
  if (bytes[at] != '{') return npos;
  // `at` is at the brace, or at a comma.
  while (notes.size() <= SkimmedMoves::kMostPlies) {
    ++at;
    if (bytes[at] == ' ') ++at;
    if (!has_quote(at)) return npos;
    at += Quotes;
    std::size_t ply = 0;
    const std::size_t key = at;
    for (; at < key + kLongestKey && is_digit(bytes[at]); ++at) ply = 10 * ply + (bytes[at] - '0');
    if (at == key || !has_quote(at) || bytes[at + Quotes] != ':') return npos;
    at += Quotes + 1;
    if (bytes[at] == ' ') ++at;
    if (!has_quote(at)) return npos;
    at += Quotes;
    const std::size_t close = skim_string(text, at);
    if (close == npos || close + Quotes >= text.size() || !has_quote(close)) return npos;
    notes.push_back({ply, {bytes + at, close - at}, false});
    at = close + Quotes;
    if (bytes[at] != ',') return bytes[at] == '}' ? at + 1 : npos;
  }
  return npos;
}

}  // namespace

std::size_t skim_comments_by_ply(std::string_view text, std::size_t at, bool has_doubled_quotes, RawRecord& record) {
  if (!record.notes.empty() || at >= text.size()) return npos;
  const std::size_t end =
      has_doubled_quotes ? skim_members<2>(text, at, record.notes) : skim_members<1>(text, at, record.notes);
  if (end == npos) record.notes.clear();
  return end;
}

std::size_t skim_commented_moves(std::string_view text, std::size_t at, RawRecord& record) {
  constexpr std::size_t kLongestWord = std::string_view(" 99. 3 ").size();
  SkimmedMoves& moves = record.skimmed;
  const char* const bytes = text.data();
  std::uint32_t size = moves.size;
  std::uint32_t turns = moves.turns;
  Stops stops(text, at);
  // `at` is just after a ply or its comment.
  while (at + kLongestWord < text.size() && size < SkimmedMoves::kMostPlies) {
    std::size_t next = at + 1;
    const bool is_joined = bytes[at] == '-' && is_digit(bytes[at - 1]);
    if (!is_joined && !is_plain_blank(bytes[at])) break;
    if (!is_joined && bytes[at] == '\r' && bytes[next] == '\n') ++next;
    if (bytes[next] == '{' && !is_joined) {
      [[maybe_unused]] const std::size_t open = stops.next();
      assert(open == next);
      const std::size_t close = stops.next();
      const bool is_plain = close < text.size() && bytes[close] == '}' && close - next < limits::kQuotedBytes;
      // An escape, an inner brace and a second comment on a ply are left to the full reading, which also counts them.
      if (!is_plain || bytes[at - 1] == '}') break;
      record.notes.push_back({size, {bytes + next + 1, close - next - 1}, false});
      at = close + 1;
      continue;
    }

    // Whether a ply opens a turn cannot be predicted, so its number is passed over with no branch.
    const TurnNumber& number = kTurnNumbers.at(turns);
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + next, sizeof word);
    const std::uint32_t numbers = (word & number.mask) == number.bytes && !is_joined ? 1 : 0;
    next += numbers * number.size;
    // The digit before a dash is taken only with a pit after that: 1-0 and 0-1 are results.
    const bool is_before_dash =
        bytes[next + 1] == '-' && bytes[next] != '0' && bytes[next + 2] > '0' && bytes[next + 2] <= '9';
    if (!is_digit(bytes[next]) || !(is_plain_blank(bytes[next + 1]) || is_before_dash)) break;
    turns += numbers;
    moves.plies[size++] = static_cast<std::uint8_t>((bytes[next] - '0') | (is_joined ? SkimmedMoves::kSameSide : 0) |
                                                    numbers * SkimmedMoves::kNumbered);
    at = next + 1;
  }
  moves.size = size;
  moves.turns = turns;
  return at;
}

}  // namespace pitlog
