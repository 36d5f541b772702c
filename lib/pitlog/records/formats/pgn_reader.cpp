// Reads PGN-style text: the tags here, the moves in movetext.cpp.

#include <bit>
#include <memory>
#include <optional>
#include <utility>

#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/formats/pgn_marks.h"
#include "pitlog/records/formats/pgn_tags.h"
#include "pitlog/records/formats/reader.h"
#include "pitlog/records/formats/skim.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kLongestTagName = 200;
constexpr std::string_view kCutAmongTags =
    message("this game stops among its tags, and another begins; was it cut off?");

// How many ASCII letters the sixteen bytes at `text` begin with.
[[gnu::always_inline]] inline std::size_t count_letters(const char* text) {
  const auto lower = Lanes<16>::load(text) | 0x20;
  // The sum makes the 26 letters the largest signed bytes, so one comparison tests both ends of the range.
  const auto is_letter = lower + (127 - 'z') > 127 - 26;
  return static_cast<std::size_t>(std::countr_one(is_letter.bits()));
}

// Whether a game is certainly over after this line, if the line is not inside a comment.
bool closes_game(std::string_view line) {
  if (line.empty() || contains("[%#", line.substr(0, 1)) || line.find_first_of(";\"") != npos) return false;
  if (line.find_first_of("{}[]") == npos) return skip_blanks(line, 0) < line.size();
  // A line with comments must end with a result that stands outside them.
  const std::size_t gap = line.rfind(' ');
  return line.back() != '}' && gap != npos && parse_result_figures(line.substr(gap + 1)) &&
         line.find('[', line.rfind('}') + 1) == npos;
}

// The last `{` before `at` if no `}` stands between them: `at` may then be inside a comment.
std::size_t open_brace_before(std::string_view text, std::size_t at) {
  text = text.substr(0, at);
  if (text.find('{') == npos) return npos;  // much faster than searching backwards
  const std::size_t open = text.rfind('{');
  for (at = open; at < text.size(); ++at) {
    if (text[at] == '}') return npos;
    if (text[at] == '\\') ++at;
  }
  return open;
}

class PgnReader final : public Reader {
 public:
  explicit PgnReader(const ReadOptions& options) : options_(options) {}
  [[nodiscard]] bool can_reread() const override { return true; }

  std::size_t cut(std::string_view text) override {
    const std::size_t at = cut_by_sight(text);
    if (at != 0 || text.size() < 2 * limits::kQuotedBytes) return at;
    return cut_by_reading(text);
  }

  [[nodiscard]] bool ends_with_whole_record(std::string_view text) const override {
    if (!text.ends_with('\n') || open_brace_before(text, text.size()) != npos) return false;
    text = trim(text);
    const std::string_view line = line_at(text, line_start(text, text.size()));
    const std::string_view last_word = line.substr(line.rfind(' ') + 1);
    const bool is_result = last_word == "*" || last_word == "1-0" || last_word == "0-1" || last_word == "1/2-1/2";
    return is_result && closes_game(line);
  }

  bool next(RawRecord& record) override {
    at_ = skip_blanks(text_, at_);
    if (at_ == text_.size()) return false;
    record.reset(at_);
    const bool moves_follow = read_tags(record);
    if (!record.findings.empty()) refuse_mixed_tags(record);
    if (moves_follow && record.tag_slot == kNowhere) {
      record.tag_slot = static_cast<Offset>(at_);
      if (at_ == text_.size() && !record.failed()) return false;  // remarks after the last game
    }
    apply_standard_tags(record, options_);
    if (moves_follow) at_ = read_pgn_moves(text_, at_, record);
    forget_turns_of_north_first(record);
    record.end = static_cast<Offset>(at_);
    return true;
  }

 private:
  // Looks back from the end for a tag line that follows a line of moves. A comment may hold such lines too, so if a `{`
  // is open there, the search goes on before that brace.
  //
  //   1. 3 6 1-0
  //   [Event "B"]       the cut is at the start of this line
  //   1. 2 {compare
  //   1. 4 5 0-1
  //   [Event "C"]       and not of this one
  static std::size_t cut_by_sight(std::string_view text) {
    for (std::size_t at = text.rfind("\n["); at != npos && at > 0; at = text.rfind("\n[", at - 1)) {
      const std::size_t last = text.find_last_not_of(" \t\r\n", at);
      if (last == npos) break;
      if (!closes_game(line_at(text, line_start(text, last)))) continue;
      const std::size_t open = open_brace_before(text, at);
      if (open == npos) return at + 1;
      at = open;
      if (at == 0) break;
    }
    return 0;
  }

  // No decision looks further ahead than kQuotedBytes, so those made before that much of the end are final.
  std::size_t cut_by_reading(std::string_view text) {
    open(text, 0);
    std::size_t last = 0;
    RawRecord record;
    bool first = true;
    while (next(record) && record.begin + limits::kQuotedBytes < text.size()) {
      if (!first) last = record.begin;
      first = false;
    }
    return last;
  }

  [[nodiscard]] std::string_view tag_name_at(std::size_t open) const {
    const std::string_view rest = trim(text_.substr(open + 1, kLongestTagName));
    if (rest.starts_with('"')) return rest.substr(0, rest.find("\" \"", 1));
    return rest.substr(0, rest.find_first_of(" \t\r\n\"[]"));
  }

  // One tag may be given twice by a slip. Several are those of two games, and nothing shows where the first one stops.
  static void refuse_mixed_tags(RawRecord& record) {
    const auto is_repeat = [](const Finding& finding) {
      return finding.diagnostic.code == info_of(Code::duplicate_tag).name;
    };
    if (record.failed() || std::ranges::count_if(record.findings, is_repeat) < 2) return;
    record.forget_findings();
    record.fail(Code::syntax, record.begin, say("several tags are given twice; was a game cut off among its tags?"));
  }

  // False if the game ends with its tags. A program begins each game with the same tag, so that tag begins a new one.
  bool read_tags(RawRecord& record) {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      const bool tagged = record.tag_slot != kNowhere;
      if (c == '[') {
        if (tagged && at_ > record.tag_slot + 1 && starts_another_game(record)) return false;
        if (tagged && tag_name_at(at_) == tag_name_at(first_tag_)) {
          record.fail(Code::syntax, record.begin, say(kCutAmongTags));
          return false;
        }
        if (!tagged) first_tag_ = at_;
        const bool skimmed = record.may_skim && skim_tags(record);
        const bool is_whole = skimmed || read_tag(record);
        record.tag_slot = static_cast<Offset>(at_);
        if (!is_whole) return false;
      } else if (c == '{' || c == ';') {
        const bool sound = !record.failed();
        at_ = read_comment(text_, at_, record);
        if (sound && record.failed()) return false;
      } else if ((c == '%' || c == '#') && starts_line(text_, at_)) {
        at_ = line_end(text_, at_);
      } else {
        break;
      }
      at_ = skip_blanks(text_, at_);
    }
    return true;
  }

  // Blank lines may stand among a game's tags. But if the tags after one repeat a name, the game had no moves.
  [[nodiscard]] bool starts_another_game(const RawRecord& record) const {
    const std::string_view gap = text_.substr(record.tag_slot, at_ - record.tag_slot);
    if (std::count(gap.begin(), gap.end(), '\n') < 2) return false;
    const std::string_view near = text_.substr(0, at_ + limits::kQuotedBytes);
    for (std::size_t at = at_; at < near.size() && near[at] == '['; at = next_line(near, at)) {
      const std::string_view name = trim(near.substr(at + 1, kLongestTagName));
      if (record.has_tag(name.substr(0, name.find_first_of(" \t\"\n")))) return true;
    }
    return false;
  }

  void skip_spaces() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
  }

  // Takes the tags that are written [Name "value"] with no escapes, one a line. False if the first is not.
  bool skim_tags(RawRecord& record) {
    const std::string_view text = text_;
    const char* const bytes = text.data();  // may be read into the padding
    std::size_t end = at_;
    std::size_t open = at_;
    while (open < text.size() && bytes[open] == '[') {
      const bool may_begin_game = open != first_tag_ && std::memcmp(bytes + open, bytes + first_tag_, 4) == 0;
      if (may_begin_game) break;
      // Both quotes come from one look at 32 bytes, since each tag must wait for the end of the one before. They are
      // the two lowest bits of `stops`; two more bits just past the look stand in for quotes that it did not find.
      constexpr std::size_t kLook = 32;
      constexpr std::uint64_t kStandIns = std::uint64_t{3} << kLook;
      const std::uint64_t stops = string_stops(bytes + open) | (string_stops(bytes + open + 16) << 16) | kStandIns;
      const std::size_t quote = open + std::countr_zero(stops);
      std::size_t close = open + std::countr_zero(stops & (stops - 1));
      if (close >= open + kLook) [[unlikely]] {
        close = skim_string(text, quote + 1);
      }
      const std::size_t letters = count_letters(bytes + open + 1);
      if (letters == 0 || quote != open + letters + 2 || close >= text.size() - 1 ||
          std::memcmp(bytes + quote - 1, " \"", 2) != 0 || std::memcmp(bytes + close, "\"]", 2) != 0) {
        break;
      }
      record.set_tag(
          {bytes + open + 1, letters},
          {{bytes + quote + 1, close - quote - 1}, static_cast<Offset>(quote), static_cast<Offset>(close + 1)});
      end = close + 2;
      if (bytes[end] == '\n') [[likely]] {
        open = end + 1;
      } else if (bytes[end] == '\r' && bytes[end + 1] == '\n') {
        open = end + 2;
      } else {
        break;
      }
    }
    const bool took_any = end != at_;
    at_ = end;
    return took_any;
  }

  // Where another tag begins inside the one at `open`, as when a log goes on after a file that was cut off; or npos.
  [[nodiscard]] std::size_t intruding_tag(std::size_t open) const {
    const std::string_view near = text_.substr(0, open + 2 * kLongestTagName);
    const std::string_view line = near.substr(0, line_end(near, open));
    const std::size_t next = line.find('[', open + 1);
    if (next == npos || contains(line.substr(open, next - open), "]")) return npos;
    const std::size_t after_name = next + 1 + count_letters(line.data() + next + 1);
    const bool is_tag = after_name > next + 1 && after_name < line.size() && line.substr(after_name).starts_with(" \"");
    // Each tag that is whole has two quotes. In a value that merely ends with a bracket and a word, only one follows.
    return is_tag && line.find("\"]", after_name + 2) != npos && !line.substr(after_name).starts_with(" \"]") ? next
                                                                                                              : npos;
  }

  // False if the tag is cut off by the next game's.
  bool read_tag(RawRecord& record) {
    const std::size_t open = at_;
    if (const std::size_t next = intruding_tag(open); next != npos) {
      record.fail(Code::syntax, open, say(kCutAmongTags));
      at_ = next;
      return false;
    }
    ++at_;
    skip_spaces();
    std::optional<Span> name = read_quoted(record, '"');
    if (!name) {
      const std::size_t from = at_;
      while (at_ < text_.size() && text_[at_] != '"' && text_[at_] != ']' && !is_space(text_[at_])) ++at_;
      if (at_ > from) name = Span{trim_unicode(text_.substr(from, at_ - from))};
    }
    skip_spaces();
    const std::optional<Span> value = name ? read_quoted(record, ']') : std::nullopt;
    if (value) {
      skip_spaces();
      ++at_;
      record.set_tag(name->text, *value);
      return true;
    }
    at_ = line_end(text_, open);
    if (record.failed()) return true;
    const std::string_view line = line_at(text_, open);
    if (at_ == text_.size() && !line.ends_with(']')) {
      record.fail(Code::syntax, open, say("the text ends in the middle of a tag; was it cut off?"));
    } else {
      record.fail(Code::syntax, open,
                  say("{0} is not a tag; write it as [Name \"value\"], with straight quotes", quote(line)));
    }
    return true;
  }

  // The closing quote is the one before `follower`, since some programs do not escape the quotes inside a value.
  std::optional<Span> read_quoted(RawRecord& record, char follower) {
    if (at_ == text_.size() || text_[at_] != '"') return std::nullopt;
    bool escapes = false;
    for (std::size_t at = at_ + 1; at < text_.size() && text_[at] != '\n'; ++at) {
      if (text_[at] == '\\' && at + 1 < text_.size() && text_[at + 1] != '\n') {
        escapes = true;
        ++at;
      } else if (text_[at] == '"') {
        std::size_t next = at + 1;
        while (next < text_.size() && is_space(text_[next])) ++next;
        if (next == text_.size() || text_[next] != follower) continue;
        Span span{text_.substr(at_ + 1, at - at_ - 1), static_cast<Offset>(at_), static_cast<Offset>(at + 1)};
        if (escapes && !record.failed()) span.text = record.keep(unescape(span.text, "\"\\"));
        at_ = at + 1;
        return span;
      }
    }
    return std::nullopt;
  }

  const ReadOptions& options_;
  std::size_t first_tag_ = 0;  // of the record being read
};

}  // namespace

std::unique_ptr<Reader> make_pgn_reader(const ReadOptions& options) { return std::make_unique<PgnReader>(options); }

}  // namespace pitlog
