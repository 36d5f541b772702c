// Users' text: checking it, normalising it, measuring it, and keeping it from driving a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pitlog {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// The length of the run of ASCII that `text` begins with.
std::size_t ascii_prefix(std::string_view text);

/// A character and its length in bytes. A byte that is not UTF-8 has `code` -1 and length 1.
struct Character {
  int code;
  std::size_t size;
};
/// `text` is not empty.
Character first_character(std::string_view text);
void append_character(std::string& text, int code);

/// The offset of the first byte that is not UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);

/// Without white space at either end, no-break spaces and byte order marks included.
std::string_view trim_blanks(std::string_view text);
/// The same, quickly where there is plainly nothing to trim.
inline std::string_view trim_unicode(std::string_view text) {
  const auto is_plain = [](char c) { return static_cast<signed char>(c) > ' '; };
  return text.empty() || (is_plain(text.front()) && is_plain(text.back())) ? text : trim_blanks(text);
}

/// Normalisation form C. Text that is not UTF-8 comes back unchanged, here and from `fold_case`.
std::string to_nfc(std::string_view text);
/// Trimmed, in form C, and with plain spaces for no-break ones, so that a name has one spelling.
std::string normal_name(std::string_view text);
/// For comparing without regard to case.
std::string fold_case(std::string_view text);

/// `text` with control characters, direction overrides and stray bytes written as escapes such as \x1b.
std::string printable(std::string_view text);
/// Printable, shortened if it is long, and in single quotes.
std::string quote(std::string_view text);
/// `text` as one word of a shell command, in full and printable, for a message that gives a command to run.
std::string shell_word(std::string_view text);
/// Columns on a terminal. `text` is printable.
std::size_t display_width(std::string_view text);

/// Edit distance in characters.
std::size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace pitlog
