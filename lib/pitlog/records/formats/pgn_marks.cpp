#include "pitlog/records/formats/pgn_marks.h"

#include <charconv>
#include <optional>

#include "pitlog/records/formats/lines.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kEscapeLength = 5;  // of uXXXX

// The character that `text` begins with as uXXXX. Half of a surrogate pair is none.
std::optional<int> escaped_character(std::string_view text) {
  if (text.size() < kEscapeLength || text[0] != 'u') return std::nullopt;
  const char* const end = text.data() + kEscapeLength;
  unsigned code = 0;
  if (std::from_chars(text.data() + 1, end, code, 16).ptr != end) return std::nullopt;
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (is_surrogate) return std::nullopt;
  return static_cast<int>(code);
}

// The offset of a `\}` that a bare `{` follows, or npos. A program that escapes the one would have escaped the other.
std::size_t swallowing_escape(std::string_view comment) {
  std::size_t escape = npos;
  for (std::size_t at = 0; at < comment.size(); ++at) {
    if (comment[at] == '{' && escape != npos) return escape;
    if (comment.substr(at).starts_with("\\}")) escape = at;
    if (comment[at] == '\\') ++at;
  }
  return npos;
}

std::size_t next_tag_line(std::string_view text, std::size_t at) {
  for (at = text.find('[', at); at != npos; at = text.find('[', at + 1)) {
    if (starts_line(text, at) && is_tag_at(text, at)) return at;
  }
  return text.size();
}

}  // namespace

std::size_t closing_brace(std::string_view text, std::size_t open) {
  text = text.substr(0, open + limits::kQuotedBytes);
  bool passed_tag = false;
  std::size_t first_escaped = npos;
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '}') return at;
    if (first_escaped == npos && text.substr(at).starts_with("\\}")) first_escaped = at + 1;
    if (c == '\\') ++at;
    if (c == '[' && !passed_tag) passed_tag = starts_line(text, at) && is_tag_at(text, at);
    if (c == '{' && passed_tag) break;
  }
  return first_escaped;
}

std::size_t read_comment(std::string_view text, std::size_t at, RawRecord& record) {
  const bool braced = text[at] == '{';
  const std::size_t close = braced ? closing_brace(text, at) : line_end(text, at);
  if (close == npos) {
    record.fail(Code::syntax, at, say("this '{' is never closed; end the comment with '}'"));
    return next_tag_line(text, at);
  }
  std::string_view comment = text.substr(at + 1, close - at - 1);
  if (braced && contains(comment, "\\") && !record.failed()) {
    if (const std::size_t escape = swallowing_escape(comment); escape != npos) {
      record.warn(
          Code::long_comment, at + 1 + escape,
          R"('\}' does not end a comment, so what follows is read as a part of it; write '\ }' if it ends here)");
    }
    comment = record.keep(unescape(comment, "{}\\"));
  }
  record.add_note(record.ply_count(), comment, false, at);
  return braced ? close + 1 : close;
}

bool is_tag_at(std::string_view text, std::size_t at) {
  constexpr std::size_t kLongestOpening = 200;
  const std::string_view rest = text.substr(at, kLongestOpening);
  const std::size_t quote = rest.find_first_of("\"]\n[", 1);
  return rest.starts_with('[') && quote != npos && rest[quote] == '"' &&
         split_words(rest.substr(1, quote - 1)).size() < 2;
}

std::string unescape(std::string_view text, std::string_view escaped) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at + 1);
    if (text[at] != '\\' || rest.empty()) {
      plain += text[at];
    } else if (escaped.find(rest[0]) != npos) {
      plain += rest[0];
      ++at;
    } else if (const auto code = escaped_character(rest)) {
      append_character(plain, *code);
      at += kEscapeLength;
    } else {
      plain += '\\';
    }
  }
  return plain;
}

}  // namespace pitlog
