// Finding one's way about lines of text.
#pragma once

#include <algorithm>
#include <string_view>

#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

/// The offset of the line end at or after `at`, or of the end of the text.
inline std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

inline std::size_t next_line(std::string_view text, std::size_t at) {
  return std::min(line_end(text, at) + 1, text.size());
}

/// The start of the line that `at` is in.
inline std::size_t line_start(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

/// The rest of the line from `at`, trimmed.
inline std::string_view line_at(std::string_view text, std::size_t at) {
  return trim_unicode(text.substr(at, line_end(text, at) - at));
}

/// The length of the white space character or byte order mark at `at`, or 0. Old Windows files end with Ctrl-Z.
inline std::size_t blank_length(std::string_view text, std::size_t at) {
  if ((text[at] & 0x80) == 0) return is_space(text[at]) || text[at] == '\x1A' ? 1 : 0;
  const std::size_t size = first_character(text.substr(at)).size;
  return trim_unicode(text.substr(at, size)).empty() ? size : 0;
}

inline std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    const std::size_t length = blank_length(text, at);
    if (length == 0) break;
    at += length;
  }
  return at;
}

/// Whether only white space stands before `at` on its line.
inline bool starts_line(std::string_view text, std::size_t at) {
  while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) --at;
  if (text.substr(0, at).ends_with(kByteOrderMark)) at -= kByteOrderMark.size();
  return at == 0 || text[at - 1] == '\n';
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace pitlog
