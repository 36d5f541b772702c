#include "pitlog/records/formats/json_framing.h"

#include "pitlog/records/formats/lines.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// Just past the bracket that closes the one at `at`, and `depth` more that are open there; or npos.
std::size_t end_of_brackets(std::string_view text, std::size_t at, std::size_t depth = 0) {
  bool in_string = false;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (in_string) {
      if (c == '\\') ++at;
      in_string = c != '"' && c != '\n';
    } else if (c == '"') {
      in_string = true;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
      if (depth == 0) return at + 1;
    }
  }
  return npos;
}

// Skips what may stand between objects: the brackets and commas of an array, and lines of remarks.
std::size_t skip_between(std::string_view text, std::size_t at) {
  for (;;) {
    at = skip_blanks(text, at);
    if (at >= text.size() || text[at] == '{') break;
    // Only the rest of the line is looked at, since the text may be cut at its end.
    const std::size_t next = std::min(text.find_first_not_of(" \t\r", at + 1), text.size());
    const bool opens_array = text[at] == '[' && (next == text.size() || contains("{]\n", text.substr(next, 1)));
    if (opens_array || text[at] == ',' || text[at] == ']') {
      at = next;
    } else if (text[at] == '#' || text.substr(at).starts_with("//") || text.substr(at).starts_with("```")) {
      at = line_end(text, at);
    } else {
      break;
    }
  }
  return at;
}

// Where the value of the first member with this key begins, or npos.
std::size_t find_value(std::string_view text, std::size_t at, const std::string& key) {
  const std::string quoted = '"' + key + '"';
  for (at = text.find(quoted, at); at != npos; at = text.find(quoted, at + 1)) {
    const std::size_t colon = skip_blanks(text, at + quoted.size());
    if (text.substr(colon).starts_with(':')) return skip_blanks(text, colon + 1);
  }
  return npos;
}

// Whether the first object has a line to itself. One that never closes counts too, if the next line begins another.
bool keeps_to_lines(std::string_view head) {
  const std::size_t first = skip_between(head, 0);
  const std::size_t end = line_end(head, first);
  if (first == head.size() || head[first] != '{') return true;
  const std::size_t close = end_of_brackets(head.substr(0, end), first);
  if (close != npos) return skip_between(head, close) >= end;
  return head.substr(skip_blanks(head, end)).starts_with('{') && end_of_brackets(head, first) == npos;
}

}  // namespace

std::string_view list_of_games(const ColumnNames& columns) {
  const auto game = columns.find("game");
  return game != columns.end() && game->second.ends_with("[]") ? game->second : std::string_view();
}

JsonFramedReader::JsonFramedReader(std::string_view head, std::string_view list)
    : by_line_(list.empty() && keeps_to_lines(head)) {
  if (list.empty()) return;
  std::size_t at = 0;
  for (const std::string& key : JsonPath(list).keys()) {
    at = find_value(head, at, key);
    ++wrappers_;
  }
  if (at >= head.size() || head[at] != '[') {
    throw UnreadableLog(say("there is no list {0} near the top, for --column game", quote(list)));
  }
  header_size_ = at + 1;
}

// In a wrapped list, it stops at the closing bracket.
std::size_t JsonFramedReader::next_object(std::string_view text, std::size_t at) const {
  if (wrappers_ == 0) return skip_between(text, at);
  return std::min(text.find_first_not_of(" \t\r\n,", at), text.size());
}

// What follows the list is passed over. True if that is more than the rest of its wrappers, and so a faulty record.
bool JsonFramedReader::finish_wrapper(RawRecord& record) {
  const std::size_t end = end_of_brackets(text_, at_, wrappers_ + 1);
  const std::size_t rest = end == npos ? at_ : skip_blanks(text_, end);
  at_ = text_.size();
  if (rest == text_.size()) return false;
  record.reset(rest);
  record.fail(Code::syntax, rest,
              end == npos ? say("the object around the games never closes; was it cut off?")
                          : say("only one object with a list of games is read from a file"));
  return true;
}

std::size_t JsonFramedReader::cut(std::string_view text) {
  if (by_line_) return line_start(text, text.size());
  std::size_t last = 0;
  for (;;) {
    const std::size_t at = next_object(text, last);
    if (at == text.size() || text[at] == ']') return last;
    const std::size_t end = text[at] == '{' ? end_of_brackets(text, at) : text.find('\n', at);
    if (end == npos) return last;
    last = end;
  }
}

// Of the object at `at_`. Where it begins a line and objects keep to lines, the brackets seldom need counting.
std::size_t JsonFramedReader::end_of_object() const {
  if (by_line_ && starts_line(text_, at_)) {
    std::size_t end = line_end(text_, at_);
    while (is_space(text_[end - 1]) || text_[end - 1] == ',') --end;
    if (text_[end - 1] == '}') return end;
    return std::min(end, end_of_brackets(text_.substr(0, end), at_));
  }
  const std::size_t end = std::min(end_of_brackets(text_, at_), text_.size());
  return by_line_ ? line_end(text_.substr(0, end), at_) : end;
}

bool JsonFramedReader::next(RawRecord& record) {
  at_ = next_object(text_, at_);
  if (at_ == text_.size()) return false;
  if (text_[at_] == ']') return finish_wrapper(record);
  record.reset(at_);
  std::size_t end = 0;
  if (text_[at_] != '{') {
    end = line_end(text_, at_);
    record.fail(Code::syntax, at_,
                say("{0} is not a JSON object; a game is {\"moves\": [...], ...}", quote(line_at(text_, at_))));
  } else {
    end = end_of_object();
    if (end - at_ <= limits::kRecordBytes) end = at_ + read_object(text_.substr(at_, end - at_), record);
  }
  at_ = end;
  record.end = static_cast<Offset>(end);
  return true;
}

std::size_t JsonMemberReader::read_object(std::string_view object, RawRecord& record) {
  if (check_json(object) == JsonFault::none) {
    members = members_of({object, record.begin});
  } else {
    record.fail(Code::syntax, record.begin, say("this object is not valid JSON"));
  }
  return object.size();
}

}  // namespace pitlog
