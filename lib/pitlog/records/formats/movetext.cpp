#include "pitlog/records/formats/movetext.h"

#include <array>
#include <utility>

#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/lists.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/formats/pgn_marks.h"
#include "pitlog/records/formats/skim.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// The length of the chess annotators' sign that `text` begins with, or 0.
std::size_t sign_length(std::string_view text) {
  constexpr auto kSigns =
      std::to_array<std::string_view>({"+/-", "-/+", "+/=", "=/+", "+-", "-+", "+=", "=+", "=",  "±", "∓",
                                       "⩲",   "⩱",   "∞",   "□",   "‼",  "⁇",  "⁉",  "⁈",  "+−", "−+"});
  if (text.empty() || is_digit(text[0])) return 0;
  const auto sign = std::ranges::find_if(kSigns, [text](std::string_view each) { return text.starts_with(each); });
  return sign == kSigns.end() ? 0 : sign->size();
}

class Scanner {
 public:
  Scanner(std::string_view text, std::size_t base, bool in_pgn, RawRecord& record)
      : text_(text), base_(base), in_pgn_(in_pgn), record_(record) {}

  std::size_t run(std::size_t at) {
    at_ = at;
    while (at_ < text_.size()) {
      if (!result_is_score()) read_plain_run();
      if (at_ == text_.size() || !step()) break;
    }
    // A log that is still being written may end in the middle of a turn.
    if ((claims_ & RawPly::kSameSide) != 0 && !(in_pgn_ && dash_at_ + 1 == text_.size())) {
      fail(dash_at_, say("no move follows this '-'"));
    }
    return at_;
  }

  // For text in a piece. Only comments and a result may follow skimmed moves; otherwise they are read in full.
  std::size_t skim_or_run(std::size_t at) {
    if (!record_.may_skim || at < 2 || record_.ply_count() != 0 || !record_.findings.empty()) return run(at);
    if (result_is_score()) return run(at);
    const std::size_t notes = record_.notes.size();
    const Span marker = record_.marker;
    at_ = skim_moves(text_, at, record_.skimmed);
    if (at_ != at && at_ + 1 < text_.size() && text_[at_ + 1] == '{') at_ = skim_commented_moves(text_, at_, record_);
    if (at_ == at && in_pgn_) at_ = skim_landings(text_, at, record_.skimmed);
    if (at_ == at) return run(at);
    if (skim_marker() || read_after_skimmed()) return at_;
    record_.skimmed.clear();
    record_.plies.clear();
    record_.turns.clear();
    record_.notes.resize(notes);
    record_.marker = marker;
    record_.forget_findings();
    claims_ = 0;
    return run(at);
  }

 private:
  // False at a move, a turn number or a fault, none of which can be added to skimmed moves.
  bool read_after_skimmed() {
    const auto only_skimmed = [&] { return record_.plies.empty() && record_.turns.empty() && !record_.failed(); };
    while (at_ < text_.size()) {
      if (!step() || !only_skimmed()) break;
    }
    return only_skimmed();
  }

  // Nearly all of a log is pits of one digit or two, pairs of cells and turn numbers, with a blank or a dash after
  // each.
  void read_plain_run() {
    std::size_t at = at_;
    std::uint8_t claims = claims_;
    std::size_t dash_at = dash_at_;
    constexpr std::size_t kLongestWord = 7;  // "76(10) "
    while (at + kLongestWord <= text_.size()) {
      if (text_[at] == '\n' || text_[at] == '\r') {
        ++at;
        continue;
      }
      if (!is_digit(text_[at])) {
        const Token token = plain_cells({&text_[at], 5});
        if (!token.is_cells() || !is_space(text_[at + 5])) break;
        record_.add_ply(token, base_ + at, claims);
        claims = 0;
        at += 6;
        continue;
      }
      const int digit = text_[at] - '0';
      const char next = text_[at + 1];
      if ((next == ' ' && is_digit(text_[at + 2])) ||
          (next == '-' && digit != 0 && text_[at + 2] > '0' && text_[at + 2] <= '9')) {
        record_.add_ply(Token::number(digit), base_ + at, claims);
        claims = next == '-' ? RawPly::kSameSide : 0;
        dash_at = at + 1;  // if there is one
        at += 2;
        continue;
      }
      std::size_t dot = at + 1;
      int number = digit;
      while (dot < at + 4 && is_digit(text_[dot])) {
        number = number * 10 + text_[dot] - '0';
        ++dot;
      }
      if (text_[dot] == '.' && is_space(text_[dot + 1])) {
        add_turn(at, number);
        claims |= RawPly::kSouth;
        at = dot + 2;
        continue;
      }
      const std::size_t length = dot == at + 2 ? read_plain_landing(at, Token::number(number), claims) : 0;
      if (length == 0) break;
      claims = 0;
      at += length;
    }
    at_ = at;
    claims_ = claims;
    dash_at_ = dash_at;
  }

  // "76 " before a digit or at the end of a line, or "76(10) ". Returns its length, or 0 for anything else.
  [[gnu::always_inline]] std::size_t read_plain_landing(std::size_t at, Token token, std::uint8_t claims) {
    const char* const rest = &text_[at + 2];
    if ((rest[0] == ' ' && is_digit(rest[1])) || rest[0] == '\n') {
      record_.add_ply(token, base_ + at, claims);
      return 3;
    }
    const bool has_store = rest[0] == '(' && is_digit(rest[1]) && is_digit(rest[2]) && rest[3] == ')';
    if (!has_store || !is_space(rest[4]) || !token.has_landing()) return 0;
    const auto store = static_cast<std::uint8_t>((rest[1] - '0') * 10 + rest[2] - '0');
    record_.add_ply({.token = token, .claims = RawPly::kStore, .seeds = store}, base_ + at, claims);
    return 7;
  }

  // A win, and the end of its line.
  bool skim_marker() {
    const std::string_view rest = text_.substr(at_, 5);
    if (!in_pgn_ || rest.size() < 5 || rest[0] != ' ' || (rest[4] != '\n' && rest[4] != '\r') || rest[2] != '-' ||
        !parse_result_figures(rest.substr(1, 3))) {
      return false;
    }
    record_.marker = {rest.substr(1, 3), static_cast<Offset>(at_ + 1), static_cast<Offset>(at_ + 4)};
    at_ += 4;
    return true;
  }

  // A remark runs to the end of its line.
  [[nodiscard]] bool starts_remark(char c) const {
    if (!in_pgn_) return c == '#';
    return (c == '#' || c == '%') && starts_line(text_, at_);
  }

  [[nodiscard]] bool starts_tag(char c) const {
    return in_pgn_ && c == '[' && (starts_line(text_, at_) || is_tag_at(text_, at_));
  }

  // Reads one blank, comment, mark or word. False when the game is over.
  bool step() {
    const char c = text_[at_];
    const std::size_t blank = c == ',' ? 1 : blank_length(text_, at_);
    if (blank != 0) {
      at_ += blank;
    } else if (c == '{' || (c == ';' && in_pgn_)) {
      read_comment_here();
    } else if (c == ';') {
      ++at_;  // in a cell it can only be a separator: a comment would silently swallow the moves after it
    } else if (starts_tag(c) || (record_.ply_count() == 0 && read_forfeit())) {
      return false;
    } else if (starts_remark(c)) {
      at_ = line_end(text_, at_);
    } else if (c == '(') {
      read_side_line();
    } else if (c == '!' || c == '?' || c == '$') {
      read_mark();
    } else if (const std::size_t sign = sign_length(text_.substr(at_))) {
      at_ += sign;
      annotate(at_ - sign);
    } else if (read_marker() || read_score_as_marker()) {
      finish_after_marker();
      return false;
    } else if (!read_turn_number() && !read_dash()) {
      read_move();
    }
    return true;
  }

  void fail(std::size_t at, std::string message, std::size_t ply = 0) {
    record_.fail(Code::syntax, base_ + at, std::move(message), ply);
  }

  [[nodiscard]] bool ends_word(std::size_t at) const {
    return at >= text_.size() || blank_length(text_, at) != 0 || contains("{};,()[!?$#*", text_.substr(at, 1));
  }

  [[nodiscard]] std::string_view word_here() const {
    std::size_t end = at_ + 1;
    while (!ends_word(end)) ++end;
    return text_.substr(at_, end - at_);
  }

  void read_comment_here() {
    const std::size_t earlier = record_.findings.size();
    at_ = read_comment(text_, at_, record_);
    for (std::size_t i = earlier; i < record_.findings.size(); ++i) record_.findings[i].at += base_;
  }

  void annotate(std::size_t from) {
    record_.add_note(record_.ply_count(), text_.substr(from, at_ - from), true, base_ + from);
  }

  void read_mark() {
    const std::size_t from = at_;
    const bool glyph = text_[from] == '$';
    at_ = std::min(text_.find_first_not_of(glyph ? "0123456789" : "!?", from + 1), text_.size());
    if (glyph && at_ == from + 1) fail(from, say("a number must follow '$'"));
    annotate(from);
  }

  void read_side_line() {
    const std::size_t from = at_;
    std::size_t depth = 0;
    for (; at_ < text_.size(); ++at_) {
      const char c = text_[at_];
      if (c == '[' && (starts_line(text_, at_) || is_tag_at(text_, at_))) break;
      if (c == ';') at_ = line_end(text_, at_) - 1;
      if (c == '{') {
        const std::size_t close = closing_brace(text_, at_);
        if (close == npos) {
          read_comment_here();  // which reports it
          return;
        }
        at_ = close;
      }
      if (c == '(') ++depth;
      if (c == ')') --depth;
      if (c == '(' && depth == limits::kNesting + 1) {
        record_.fail(Code::limit, base_ + at_, say("side lines may nest at most {0} deep", limits::kNesting));
      }
      if (c == ')' && depth == 0) {
        ++at_;
        annotate(from);
        return;
      }
    }
    fail(from, say("this '(' is never closed; end the side line with ')'"));
  }

  // The result after the moves.
  bool read_marker() {
    constexpr std::size_t kLongestMarker = 16;
    const char c = text_[at_];
    const bool may_begin_result = c == '0' || c == '1' || c == '*' || c == "½"[0];
    if (!may_begin_result || (claims_ & RawPly::kSameSide) != 0) return false;
    // With blanks in it, as in "1 - 0", it must be the last thing on its line.
    const std::string_view near = text_.substr(at_, 2 * kLongestMarker);
    std::string_view word = trim(near.substr(0, near.find_first_of("\n{;#")));
    if (!parse_result_figures(word)) {
      std::size_t length = 1;
      while (length < kLongestMarker && !ends_word(at_ + length)) ++length;
      word = text_.substr(at_, length);
    }
    if (!parse_result_figures(word)) return false;
    const std::size_t end = at_ + word.size();
    record_.marker = {word, static_cast<Offset>(base_ + at_), static_cast<Offset>(base_ + end)};
    at_ = end;
    return true;
  }

  // Where the Result tag is a score, as in OGN, the same text follows the moves. The quick readings would take 3-29 for
  // plies.
  [[nodiscard]] bool result_is_score() const {
    const Offset at = record_[Field::score].at;
    return in_pgn_ && at != kNowhere && at == record_[Field::result].at;
  }

  bool read_score_as_marker() {
    const Span& score = record_[Field::score];
    if (!result_is_score() || word_here() != score.text) return false;
    const std::size_t end = at_ + score.text.size();
    record_.marker = {record_[Field::result].text, static_cast<Offset>(base_ + at_), static_cast<Offset>(base_ + end)};
    at_ = end;
    return true;
  }

  // In place of all the moves, as the last thing on its line.
  bool read_forfeit() {
    constexpr std::size_t kLongestForfeit = 10;
    if (!contains("01+-", text_.substr(at_, 1))) return false;
    const std::string_view near = text_.substr(at_, kLongestForfeit + 1);
    const std::string_view word = trim(near.substr(0, near.find('\n')));
    if (word.size() >= kLongestForfeit || !parse_forfeit(word)) return false;
    Span& result = record_[Field::result];
    if (result.text.empty()) {
      if (!is_digit(word[0])) return false;  // with no tag to bear it out, "+/-" is an annotation
      result = {word, static_cast<Offset>(base_ + at_), static_cast<Offset>(base_ + at_ + word.size())};
    }
    if (parse_forfeit(result.text) != parse_forfeit(word) && parse_result(result.text) != parse_forfeit(word))
      return false;
    result.text = word;
    at_ += word.size();
    return true;
  }

  void finish_after_marker() {
    for (;;) {
      const std::size_t next = in_pgn_ ? text_.find_first_not_of(" \t", at_) : skip_blanks(text_, at_);
      if (next >= text_.size() || (!in_pgn_ && text_[next] == '#')) return;
      if (text_[next] != '{' && text_[next] != ';') {
        if (!in_pgn_) fail(next, say("nothing may follow the result"));
        return;
      }
      at_ = next;
      read_comment_here();
    }
  }

  void add_turn(std::size_t at, int number) {
    if (record_.turns.size() == limits::kPlies) return;
    RawTurn& turn = record_.turns.emplace_back();
    turn.at = static_cast<Offset>(base_ + at);
    turn.ply = static_cast<std::uint32_t>(record_.plies.size());
    turn.number = static_cast<std::uint32_t>(number);
  }

  // PGN lets a turn number go without its dot, which can be told only where moves are no numbers.
  [[nodiscard]] bool is_before_cells(std::size_t at) const {
    return text_.substr(at).starts_with(' ') && plain_cells(text_.substr(at + 1, 5)).is_cells();
  }

  // "2." and "2...", also as "2. ..." and "2…".
  bool read_turn_number() {
    std::size_t end = at_;
    while (end < text_.size() && is_digit(text_[end])) ++end;
    const auto number = parse_count(text_.substr(at_, end - at_));
    if (!number && end != at_) return false;
    int dots = 0;
    constexpr std::string_view kEllipsis = "…";
    if (number && text_.substr(end).starts_with(" . ")) ++end;
    if (number && is_before_cells(end)) dots = 1;
    while (text_.substr(end).starts_with(kEllipsis)) {
      dots += 3;
      end += kEllipsis.size();
    }
    while (end < text_.size() && text_[end] == '.') {
      ++dots;
      ++end;
    }
    if (dots < (number ? 1 : 2)) return false;
    if (number) add_turn(at_, *number);
    claims_ = (claims_ & RawPly::kSameSide) | (dots == 1 ? RawPly::kSouth : RawPly::kNorth);
    at_ = end;
    return true;
  }

  bool read_dash() {
    const std::size_t length = dash_length(text_.substr(at_));
    // A dash that only touches what follows it is a minus sign.
    const bool minus = at_ > 0 && is_space(text_[at_ - 1]) && !ends_word(at_ + length);
    if (length == 0 || minus || record_.plies.empty() || claims_ != 0) return false;
    claims_ = RawPly::kSameSide;
    dash_at_ = at_;
    at_ += length;
    return true;
  }

  void read_move() {
    std::string_view rest = text_.substr(at_);
    const std::optional<RawPly> ply = take_ply(rest);
    const std::size_t end = text_.size() - rest.size();
    if (ply && (ends_word(end) || dash_length(rest) != 0 || sign_length(rest) != 0)) {
      record_.add_ply(*ply, base_ + at_, claims_);
      at_ = end;
    } else {
      const std::string_view word = word_here();
      if (!record_.failed()) fail(at_, why_not_a_move(word), record_.plies.size() + 1);
      at_ += word.size();
    }
    claims_ = 0;
  }

  static std::string why_not_a_move(std::string_view word) {
    if (word.size() > 3 && word.find_first_not_of("0123456789") == npos) {
      return say("{0} is not a move; put a space between plies", quote(word));
    }
    return say("{0} is not a move; write a pit such as 3, cells such as e1-g1, swap or pass", quote(word));
  }

  std::string_view text_;
  std::size_t base_;  // the offset of `text_` in its piece
  bool in_pgn_;
  RawRecord& record_;
  std::size_t at_ = 0;
  std::size_t dash_at_ = 0;
  std::uint8_t claims_ = 0;  // what a turn number or a dash has said of the next ply's side
};

}  // namespace

std::size_t read_pgn_moves(std::string_view text, std::size_t at, RawRecord& record) {
  return Scanner(text, 0, true, record).skim_or_run(at);
}

void read_moves_in_piece(std::string_view text, std::size_t at, RawRecord& record) {
  Scanner(text, 0, false, record).skim_or_run(at);
}

void read_moves(std::string_view moves, std::size_t at, RawRecord& record) { Scanner(moves, at, false, record).run(0); }

void read_moves_or_list(std::string_view moves, std::size_t at, RawRecord& record) {
  if (read_move_list({moves, static_cast<Offset>(at)}, record)) return;
  // Its first item that is no move gets the error. A list of objects would pass for comments, so its bracket does.
  const std::size_t bracket = moves.starts_with('[') && moves.ends_with(']') && !contains(moves, "{") ? 1 : 0;
  read_moves(moves.substr(bracket, moves.size() - 2 * bracket), at + bracket, record);
}

void read_lone_move(const Span& move, std::string_view advice, RawRecord& record) {
  if (const auto ply = parse_ply(move.text)) {
    record.add_ply(*ply, move.at);
    return;
  }
  record.fail(Code::syntax, move.at, say("{0} is not a move; {1}", quote(move.text), say(advice)),
              record.plies.size() + 1);
}

bool is_annotation(std::string_view text) {
  RawRecord record;
  if (read_pgn_moves(text, 0, record) != text.size() || record.failed()) return false;
  std::size_t at = 0;
  for (const RawNote& note : record.notes) {
    if (!note.is_annotation || note.text.data() != text.data() + skip_blanks(text, at)) return false;
    at = static_cast<std::size_t>(note.text.data() - text.data()) + note.text.size();
  }
  return skip_blanks(text, at) == text.size();
}

}  // namespace pitlog
