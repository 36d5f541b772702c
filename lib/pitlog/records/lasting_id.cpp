#include "pitlog/records/lasting_id.h"

#include <fmt/format.h>

#include <charconv>

#include "pitlog/support/ascii.h"

namespace pitlog {

std::string lasting_id_text(LastingId id) { return id == 0 ? "" : fmt::format("g{:016x}", id); }

std::optional<LastingId> parse_lasting_id(std::string_view text) {
  constexpr std::size_t kDigits = 16;
  if (text.size() != 1 + kDigits || ascii_lower(text[0]) != 'g') return std::nullopt;
  LastingId id = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, id, 16).ptr != end) return std::nullopt;
  return id > 0 && id < kLastingIdLimit ? std::optional(id) : std::nullopt;
}

}  // namespace pitlog
