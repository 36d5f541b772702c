// Users' text in XML, SVG and HTML.
#pragma once

#include <string>
#include <string_view>

#include "pitlog/support/unicode.h"

namespace pitlog {

/// Safe as content and in a quoted attribute. Control characters, which XML cannot hold, become visible escapes.
inline std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += "&#" + std::to_string(static_cast<int>(c)) + ';';
    }
  }
  return escaped;
}

/// JSON as the content of a script element, which only a '<' can end early.
inline std::string safe_in_script(std::string_view json) {
  std::string safe;
  for (const char c : json) safe += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  return safe;
}

}  // namespace pitlog
