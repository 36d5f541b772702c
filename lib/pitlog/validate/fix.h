// Mends what has one right answer, in place: a missing result or score, an unswept score, turn numbers.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "pitlog/inputs/inputs.h"
#include "pitlog/validate/diff.h"

namespace pitlog {

class Fix {
 public:
  /// Only valid games are mended, and only in pitlog's own formats and plain text.
  explicit Fix(const InputFile& file);

  [[nodiscard]] std::uint64_t games() const { return games_; }
  [[nodiscard]] std::string diff() const { return unified_diff(file_.path, text_, edits_); }
  /// Replaces the file atomically, in its encoding and compression.
  /// Throws Error, and leaves the file, unless the mended text reads as the very same games.
  void apply();

 private:
  const InputFile& file_;
  Log log_;
  std::filesystem::file_time_type written_;
  std::string encoding_;
  std::string text_;
  std::vector<TextEdit> edits_;
  std::uint64_t games_ = 0;
};

}  // namespace pitlog
