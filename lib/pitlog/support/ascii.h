// Splitting, trimming and comparing text byte by byte. What needs Unicode is in support/unicode.h.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/support/messages.h"

namespace pitlog {

constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// Below the space: tabs and line ends are among them.
constexpr bool is_control(char c) { return (c & 0xE0) == 0; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Compares without regard to ASCII case. `lower` is in lower case.
constexpr bool equals_lower(std::string_view text, std::string_view lower) {
  if (text.size() != lower.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (ascii_lower(text[i]) != lower[i]) return false;
  }
  return true;
}

/// The same for a `word` of four or more small letters, which is compared four bytes at a time.
[[gnu::always_inline]] inline bool is_word(std::string_view text, std::string_view word) {
  const auto four = [](const char* bytes) {
    std::uint32_t letters = 0;
    std::memcpy(&letters, bytes, sizeof letters);
    return letters | 0x20202020;  // the bit that makes a capital letter small
  };
  if (text.size() != word.size()) return false;
  for (std::size_t at = 0; at + 4 < word.size(); at += 4) {
    if (four(&text[at]) != four(&word[at])) return false;
  }
  return four(&text[word.size() - 4]) == four(&word[word.size() - 4]);
}

/// A whole number of one to nine digits, and nothing else.
constexpr std::optional<int> parse_count(std::string_view text) {
  if (text.empty() || text.size() > 9) return std::nullopt;
  int value = 0;
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    value = value * 10 + (c - '0');
  }
  return value;
}

std::string ascii_lower(std::string_view text);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The runs of characters that are not white space.
std::vector<std::string_view> split_words(std::string_view text);

/// "1, 2, 5 or 6".
std::string list_in_words(const std::vector<std::string>& items, std::string_view last = say("or"));

}  // namespace pitlog
