#include "pitlog/validate/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "pitlog/records/formats/lines.h"
#include "pitlog/records/locator.h"

namespace pitlog {
namespace {

constexpr int kContextLines = 3;

// Returns the number of lines.
std::size_t append_marked_lines(std::string& out, char mark, std::string_view text) {
  std::size_t lines = 0;
  for (std::size_t at = 0; at < text.size(); at = next_line(text, at)) {
    out += mark;
    out += text.substr(at, next_line(text, at) - at);
    if (out.back() != '\n') out += "\n\\ No newline at end of file\n";
    ++lines;
  }
  return lines;
}

std::size_t lines_forward(std::string_view text, std::size_t at, int lines) {
  for (int i = 0; i < lines; ++i) at = next_line(text, at);
  return at;
}

std::size_t lines_back(std::string_view text, std::size_t at, int lines) {
  for (int i = 0; i < lines && at > 0; ++i) at = line_start(text, at - 1);
  return at;
}

// What follows one "@@" line: changed lines, and the unchanged ones around and between them.
struct Hunk {
  std::size_t end;  // the offset in the old text that it has reached
  std::string lines = {};
  std::size_t old_lines = 0;
  std::size_t new_lines = 0;

  void keep_until(std::string_view text, std::size_t offset) {
    const std::size_t kept = append_marked_lines(lines, ' ', text.substr(end, offset - end));
    old_lines += kept;
    new_lines += kept;
    end = offset;
  }

  // Adds the first edit, and the next ones that begin in a line that it or they touch. Returns how many that was.
  std::size_t add_change(std::string_view text, std::span<const TextEdit> edits) {
    assert(!edits.empty());
    keep_until(text, line_start(text, edits[0].at));
    std::size_t change_end = next_line(text, edits[0].at + edits[0].size);
    std::size_t count = 1;
    // At the very end of the text the change has no old bytes, but later edits there still belong to it.
    while (count < edits.size() && line_start(text, edits[count].at) < std::max(change_end, end + 1)) {
      change_end = next_line(text, edits[count].at + edits[count].size);
      ++count;
    }
    const std::string_view before = text.substr(end, change_end - end);
    const std::string after = apply_edits(before, edits.first(count), end);
    const bool only_adds_lines = before.ends_with('\n') && after.starts_with(before);
    if (only_adds_lines) {
      keep_until(text, change_end);
      new_lines += append_marked_lines(lines, '+', std::string_view(after).substr(before.size()));
    } else {
      old_lines += append_marked_lines(lines, '-', before);
      new_lines += append_marked_lines(lines, '+', after);
      end = change_end;
    }
    return count;
  }

  // Whether the context after the last change would meet the context before `edit`.
  [[nodiscard]] bool reaches(std::string_view text, const TextEdit& edit) const {
    return line_start(text, edit.at) <= lines_forward(text, end, 2 * kContextLines);
  }
};

}  // namespace

// The edits say where the texts differ, so nothing is searched for. Each edit is widened to whole lines, which are
// shown before and after. Changes that are near each other share a hunk.
std::string unified_diff(const std::string& path, std::string_view text, std::span<const TextEdit> edits) {
  if (edits.empty()) return "";
  std::string diff = fmt::format("--- {0}\n+++ {0}\n", printable(path));
  std::size_t done = 0;  // where the last hunk ended: as an offset, and as a line of each text
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  while (!edits.empty()) {
    const std::size_t begin = lines_back(text, line_start(text, edits[0].at), kContextLines);
    const std::size_t skipped = count_lines(text.substr(done, begin - done));
    old_line += skipped;
    new_line += skipped;

    Hunk hunk{begin};
    do {
      const std::size_t added = hunk.add_change(text, edits);
      edits = edits.subspan(added);
    } while (!edits.empty() && hunk.reaches(text, edits[0]));
    hunk.keep_until(text, lines_forward(text, hunk.end, kContextLines));

    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", old_line, hunk.old_lines, new_line, hunk.new_lines, hunk.lines);
    done = hunk.end;
    old_line += hunk.old_lines;
    new_line += hunk.new_lines;
  }
  return diff;
}

void print_diff(std::string_view diff, Output& out) {
  if (!out.is_terminal()) {
    out.write(diff);
    return;
  }
  for (std::string_view line : split(diff, '\n')) {
    if (line.empty()) continue;
    while (line.ends_with('\r')) line.remove_suffix(1);
    out.write(printable(line) + '\n');
  }
}

}  // namespace pitlog
