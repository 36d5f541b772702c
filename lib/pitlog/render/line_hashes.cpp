#include "pitlog/render/line_hashes.h"

#include <fmt/format.h>

#include <cstdint>
#include <unordered_map>

#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// With no spaces and tabs, LF for each line end, and a mark at the end.
std::u16string significant_units(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const auto [code, size] = text.starts_with("\r\n") ? Character{'\n', 2} : first_character(text);
    text.remove_prefix(size);
    if (code > 0xFFFF) {
      units += static_cast<char16_t>(0xD800 + ((code - 0x10000) >> 10));
      units += static_cast<char16_t>(0xDC00 + (code & 0x3FF));
    } else if (code == '\r' || code < 0) {
      units += code < 0 ? u'\uFFFD' : u'\n';
    } else if (code != ' ' && code != '\t') {
      units += static_cast<char16_t>(code);
    }
  }
  return units + char16_t{0xFFFF};
}

}  // namespace

// The first hundred units from a line's start are the digits of a number in base 37. Equal hashes are counted.
std::vector<std::string> line_hashes(std::string_view text) {
  constexpr std::size_t kUnitsHashed = 100;
  constexpr std::uint64_t kBase = 37;
  const std::u16string units = significant_units(text);
  std::vector<std::string> hashes;
  std::unordered_map<std::uint64_t, int> counts;
  for (std::size_t start = 0; start < units.size(); ++start) {
    if (start > 0 && units[start - 1] != u'\n') continue;
    std::uint64_t hash = 0;
    for (std::size_t at = start; at < start + kUnitsHashed; ++at)
      hash = hash * kBase + (at < units.size() ? units[at] : 0);
    hashes.push_back(fmt::format("{:x}:{}", hash, ++counts[hash]));
  }
  return hashes;
}

}  // namespace pitlog
