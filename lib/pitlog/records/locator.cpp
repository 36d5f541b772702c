#include "pitlog/records/locator.h"

#include <algorithm>

#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kExcerptReach = 56;  // bytes on either side of the fault

// A byte order mark takes no column wherever it stands, so the parts of a line add up however it is divided.
std::uint64_t count_columns(std::string_view text) {
  auto columns = std::ranges::count_if(text, [](char c) { return !is_continuation(c); });
  for (std::size_t at = text.find(kByteOrderMark); at != npos; at = text.find(kByteOrderMark, at + 1)) --columns;
  return static_cast<std::uint64_t>(columns);
}

// The part of the line around `at`, cut between characters, with "..." where it is cut.
void set_excerpt(std::string_view text, std::size_t at, Diagnostic& diagnostic) {
  std::size_t begin = at;
  const auto begins_line = [&] { return begin == 0 || text[begin - 1] == '\n'; };
  while (!begins_line() && (at - begin < kExcerptReach || is_continuation(text[begin]))) --begin;
  std::size_t end = at;
  const auto ends_line = [&] { return end == text.size() || text[end] == '\n' || text[end] == '\r'; };
  while (!ends_line() && (end - at < kExcerptReach || (is_continuation(text[end]) && end - at < 2 * kExcerptReach))) {
    ++end;
  }
  diagnostic.excerpt = begins_line() ? "" : "...";
  if (text.substr(begin, at - begin).starts_with(kByteOrderMark)) begin += kByteOrderMark.size();
  diagnostic.excerpt_fault = diagnostic.excerpt.size() + at - begin;
  diagnostic.excerpt.append(text.substr(begin, end - begin)).append(ends_line() ? "" : "...");
}

}  // namespace

// Byte-wide sums over short runs compile to vector instructions; std::count's word-wide sum is ten times slower.
std::size_t count_lines(std::string_view text) {
  constexpr std::size_t kRun = 192;
  std::size_t lines = 0;
  for (; text.size() >= kRun; text.remove_prefix(kRun)) {
    std::uint8_t sum = 0;
    for (std::size_t i = 0; i < kRun; ++i) sum += static_cast<std::uint8_t>(text[i] == '\n');
    lines += sum;
  }
  return lines + static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
}

void Locator::enter(std::string_view text) {
  text_ = text;
  mark_ = start_;
}

void Locator::leave(std::size_t lines) {
  const std::size_t last = text_.rfind('\n');
  start_.line += lines;
  start_.column = (lines == 0 ? start_.column : 1) + count_columns(text_.substr(last + 1));
}

void Locator::move_to(std::size_t at) {
  if (at < mark_.at) mark_ = start_;
  const std::string_view between = text_.substr(mark_.at, at - mark_.at);
  const std::size_t lines = count_lines(between);
  mark_ = {at, mark_.line + lines,
           (lines == 0 ? mark_.column : 1) + count_columns(between.substr(between.rfind('\n') + 1))};
}

void Locator::locate(std::size_t at, Diagnostic& diagnostic) {
  at = std::min(at, text_.size());
  move_to(at);
  diagnostic.line = mark_.line;
  diagnostic.column = mark_.column;

  set_excerpt(text_, at, diagnostic);
}

}  // namespace pitlog
