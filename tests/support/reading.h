// Reads text as a log, and states what must hold for any text. The tests and the fuzzers share this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/log.h"

namespace pitlog::testing {

struct Reading {
  std::vector<Record> records;
  std::vector<Diagnostic> diagnostics;
  std::uint64_t games = 0;

  [[nodiscard]] std::vector<std::string> codes() const;
  /// The diagnostics, a line each.
  [[nodiscard]] std::string told() const;
};

Reading read(std::string_view text, ReadOptions options = {});

std::string write(const std::vector<Record>& records, Format format, Notation notation = {});

/// Empty if `text` reads the same however it is cut, skimmed or not, and its valid games survive each of our formats.
std::string broken_promise(std::string_view text, ReadOptions options);

}  // namespace pitlog::testing
