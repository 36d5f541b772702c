#include "pitlog/records/formats/json_skim.h"

#include <bit>
#include <cstring>
#include <string>

#include "pitlog/records/formats/skim.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// The text ends with a '}', which stops each run of blanks, digits or pits.
class Skimmer {
 public:
  Skimmer(std::string_view text, RawRecord& record) : text_(text), at_(record.begin), record_(record) {}

  bool run() {
    record_.tag_slot = static_cast<Offset>(text_.size() - 1);
    return members([this](std::string_view key) { return member(key); }) && at_ == text_.size() &&
           record_.skimmed.size > 0;
  }

 private:
  void skip_spaces() {
    while (text_[at_] == ' ') ++at_;
  }

  bool take(char c) {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    if (at_ == text_.size() || text_[at_] != c) return false;
    ++at_;
    return true;
  }

  template <class Member>
  bool members(const Member& read) {
    if (!take('{')) return false;
    do {
      Span key;
      if (!string(key) || !take(':') || !read(key.text)) return false;
    } while (take(','));
    return take('}');
  }

  bool string(Span& span) {
    if (!take('"')) return false;
    const std::size_t close = skim_string(text_, at_);
    if (close == std::string_view::npos) return false;
    span = {{&text_[at_], close - at_}, static_cast<Offset>(at_ - 1), static_cast<Offset>(close + 1)};
    at_ = close + 1;
    return true;
  }

  bool number(Span& span) {
    skip_spaces();
    const std::size_t from = at_;
    while (is_digit(text_[at_])) ++at_;
    span = {{&text_[from], at_ - from}, static_cast<Offset>(from), static_cast<Offset>(at_)};
    return at_ > from;
  }

  bool string_or_number(Span& span) {
    if (text_[at_] == '"') return string(span);
    return number(span);
  }

  bool tag(std::string_view name) {
    skip_spaces();
    Span value;
    if (!string_or_number(value)) return false;
    record_.set_tag(name, value);
    return true;
  }

  bool member(std::string_view key) {
    key = trim_unicode(key);
    if (is_word(key, "moves")) return record_.skimmed.size == 0 && moves();
    if (is_word(key, "score")) return score();
    if (is_word(key, "tags")) return literal_tags();
    if (is_word(key, "comments")) return comments();
    return tag(key);
  }

  bool literal_tags() {
    const std::size_t earlier = record_.tags.size();
    const bool is_plain = members([this](std::string_view name) { return tag(name); });
    for (std::size_t i = earlier; i < record_.tags.size(); ++i) record_.tags[i].is_literal = true;
    return is_plain;
  }

  bool comments() {
    skip_spaces();
    at_ = skim_comments_by_ply(text_, at_, /*has_doubled_quotes=*/false, record_);
    return at_ != npos;
  }

  bool score() {
    if (!take('[')) return false;
    const std::size_t open = at_ - 1;
    Span south;
    Span north;
    if (!number(south) || !take(',') || !number(north) || !take(']')) return false;
    std::string text(south.text);
    text.append(1, '-').append(north.text);
    record_.set(Field::score, {record_.keep(std::move(text)), static_cast<Offset>(open), static_cast<Offset>(at_)});
    return true;
  }

  bool moves() {
    if (!take('[')) return false;
    SkimmedMoves& moves = record_.skimmed;
    do {
      skip_spaces();
      const std::size_t first = at_;
      if (moves.size == 0) moves.first_at = static_cast<Offset>(first);
      Span move;
      const bool quoted = text_[at_] == '"';
      if (moves.size == SkimmedMoves::kMostPlies || !string_or_number(move)) return false;
      const bool pit = move.text.size() == 1 && is_digit(move.text[0]);
      if (!pit && move.text != "swap") return false;
      moves.plies[moves.size++] = static_cast<std::uint8_t>(pit ? move.text[0] - '0' : Move::swap().code());
      if (pit && text_[at_] == ',') take_like_pits(first, quoted);
    } while (take(','));
    return take(']');
  }

  // Takes the pits that are written just as the one at `first` is. A program writes every item of a list alike, so one
  // comparison of a word checks a whole item, from the comma before it to the comma after it:
  //
  //   text      , "5", "2"]
  //   pattern   , "0",        gap 2, digit 3, stride 5
  //
  // The mask leaves out the bytes past the second comma and the low three bits of the digit, so 0 to 7 all match. The
  // last item has no comma after it, and is left to the caller, as 8 and 9 are.
  void take_like_pits(std::size_t first, bool quoted) {
    // As little-endian words, whose first byte is the lowest.
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t kComma = ',';
    constexpr std::uint64_t kCommaSpace = ',' | ' ' << 8;
    constexpr std::uint64_t kBareItem = '0' | ',' << 8;
    constexpr std::uint64_t kQuotedItem = '"' | '0' << 8 | '"' << 16 | ',' << 24;
    constexpr std::uint64_t kPitBits = 7;

    const char* const text = text_.data();
    const std::size_t gap = text[at_ + 1] == ' ' ? 2 : 1;
    const std::size_t stride = gap + (at_ - first);
    const std::size_t digit = gap + (quoted ? 1 : 0);
    const auto word_at = [text](std::size_t at) {
      std::uint64_t word = 0;
      std::memcpy(&word, text + at, sizeof word);
      return word;
    };
    const std::uint64_t item_bytes = (std::uint64_t{1} << (8 * (stride + 1))) - 1;
    const std::uint64_t mask = item_bytes & ~(kPitBits << (8 * digit));
    const std::uint64_t item = quoted ? kQuotedItem : kBareItem;
    const std::uint64_t pattern = (item << (8 * gap)) | (gap == 2 ? kCommaSpace : kComma);
    std::size_t at = at_;
    std::uint32_t size = record_.skimmed.size;
    std::uint8_t* const plies = record_.skimmed.plies.data();
    while (size < SkimmedMoves::kMostPlies && (word_at(at) & mask) == pattern) {
      plies[size++] = text[at + digit] & kPitBits;
      at += stride;
    }
    at_ = at;
    record_.skimmed.size = size;
  }

  std::string_view text_;
  std::size_t at_;
  RawRecord& record_;
};

}  // namespace

bool skim_json_object(std::string_view text, RawRecord& record) {
  return text.ends_with('}') && Skimmer(text, record).run();
}

}  // namespace pitlog
