#include "pitlog/support/unicode.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#include "pitlog/support/ascii.h"
#include "pitlog/support/lanes.h"

namespace pitlog {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                                 static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, decltype(&std::free)> owner(result, &std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<char*>(result), static_cast<std::size_t>(size));
}

// Also true for the code of a byte that is not UTF-8.
bool steers_display(int code) {
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  const bool line_break_or_direction = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool noncharacter = code == 0xFFFE || code == 0xFFFF;
  return control || line_break_or_direction || noncharacter;
}

std::vector<int> characters_of(std::string_view text) {
  std::vector<int> codes;
  while (!text.empty()) {
    const Character character = first_character(text);
    codes.push_back(character.code);
    text.remove_prefix(character.size);
  }
  return codes;
}

}  // namespace

std::size_t ascii_prefix(std::string_view text) {
  std::size_t at = 0;
  for (; at + 64 <= text.size(); at += 64) {
    const auto part = [&](std::size_t offset) { return Lanes<16>::load(&text[at + offset]); };
    const Lanes<16> merged = part(0) | part(16) | part(32) | part(48);
    if ((Lanes<16>(0) > merged).bits() != 0) break;  // a byte that is not ASCII is negative
  }
  while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
  return at;
}

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
  return size <= 0 ? Character{-1, 1} : Character{code, static_cast<std::size_t>(size)};
}

void append_character(std::string& text, int code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
}

std::size_t find_invalid_utf8(std::string_view text) {
  std::size_t at = ascii_prefix(text);
  while (at < text.size()) {
    const Character character = first_character(text.substr(at));
    if (character.code < 0) return at;
    at += character.size;
    if (character.size == 1) at += ascii_prefix(text.substr(at));
  }
  return std::string_view::npos;
}

std::string_view trim_blanks(std::string_view text) {
  constexpr std::array<std::string_view, 5> kBlanks{"\u00A0", "\u202F", "\u200B", "\u3000", kByteOrderMark};
  for (;;) {
    text = trim(text);
    const std::size_t before = text.size();
    if (text.empty() || ((text.front() | text.back()) & 0x80) == 0) return text;
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
    if (text.size() == before) return text;
  }
}

std::string to_nfc(std::string_view text) {
  return ascii_prefix(text) == text.size() ? std::string(text) : mapped(text, 0);
}

std::string normal_name(std::string_view text) {
  std::string name = to_nfc(trim_unicode(text));
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  for (std::size_t at = name.find(kNoBreakSpace); at != std::string::npos; at = name.find(kNoBreakSpace, at)) {
    name.replace(at, kNoBreakSpace.size(), " ");
  }
  return name;
}

std::string fold_case(std::string_view text) {
  return ascii_prefix(text) == text.size() ? ascii_lower(text) : mapped(text, UTF8PROC_CASEFOLD);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character character = first_character(text);
    const bool is_ci_command = text.starts_with("##[");  // CI runners obey it anywhere in a log
    if (character.code == '\n') {
      shown += "\\n";
    } else if (character.code == '\t') {
      shown += "\\t";
    } else if (!steers_display(character.code) && !is_ci_command) {
      shown += text.substr(0, character.size);
    } else if (character.size == 1) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    } else {
      shown += fmt::format("\\u{:04x}", character.code);
    }
    text.remove_prefix(character.size);
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kMostBytes = 80;
  std::size_t end = std::min(text.size(), kMostBytes);
  while (end > 0 && end < text.size() && is_continuation(text[end])) --end;
  return '\'' + printable(text.substr(0, end)) + (end < text.size() ? "...'" : "'");
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    const bool is_letter = ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
    return is_letter || is_digit(c) || std::string_view("_-+=:,./").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  // Within $'...' a byte may be written as its code, so the word is safe to print.
  const bool needs_codes = printable(text) != text;
  std::string word = needs_codes ? "$'" : "'";
  for (const char c : text) {
    if (needs_codes && !is_plain(c)) {
      word += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    } else if (c == '\'') {
      word += "'\\''";
    } else {
      word += c;
    }
  }
  return word + '\'';
}

std::size_t display_width(std::string_view text) {
  if (ascii_prefix(text) == text.size()) return text.size();
  std::size_t width = 0;
  for (const int code : characters_of(text)) width += code < 0 ? 1 : utf8proc_charwidth(code);
  return width;
}

// Levenshtein's table, one row at a time: row[j] is the distance from what has been seen of `a` to j characters of `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::vector<int> from = characters_of(a);
  const std::vector<int> to = characters_of(b);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const int code : from) {
    std::size_t diagonal = row[0];
    ++row[0];
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (code == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace pitlog
