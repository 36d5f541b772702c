#include "pitlog/inputs/position_list.h"

#include <array>
#include <string>

#include "pitlog/records/position_spec.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/encoding.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kLongestPositionLine = 4096;

// Calls `visit` with each line and its number as soon as it has ended, with LF, CR or both. A line that is too long is
// cut after one byte too many.
template <class Visit>
void for_each_arriving_line(Stream& text, Visit visit) {
  std::array<char, kLongestPositionLine> buffer{};
  std::string line;
  std::uint64_t number = 0;
  char previous = 0;
  while (const std::size_t got = text.read(buffer.data(), buffer.size())) {
    for (const char c : std::string_view(buffer.data(), got)) {
      const bool ends_line = c == '\r' || (c == '\n' && previous != '\r');
      previous = c;
      if (ends_line) {
        visit(line, ++number);
        line.clear();
      } else if (c != '\n' && line.size() <= kLongestPositionLine) {
        line += c;
      }
    }
  }
  if (!line.empty()) visit(line, ++number);
}

}  // namespace

void for_each_listed_line(Stream& text, const std::function<void(std::string_view, std::uint64_t)>& visit) {
  for_each_arriving_line(text, [&](std::string_view line, std::uint64_t number) {
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    line = trim_unicode(line);
    if (!line.empty() && !line.starts_with('#')) visit(line, number);
  });
}

// The first word of a position has a slash between its rows, and no name of a rule set has one.
Position position_in_line(std::string_view line, const RuleSet& usual_rules) {
  if (line.size() > kLongestPositionLine) throw Error(say("the line is too long to be a position"));
  const std::size_t gap = line.find_first_of(" \t");
  const bool names_rules = gap != std::string_view::npos && line.find('/') > gap && !is_digit(line[0]);
  if (!names_rules) return PositionSpec{std::string(line), ""}.resolve(usual_rules);
  return PositionSpec{std::string(line.substr(gap + 1)), ""}.resolve(RuleSet::parse(line.substr(0, gap)));
}

}  // namespace pitlog
