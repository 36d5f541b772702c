// Reading and writing game records from a program: the entry point of the records library.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/records/diagnostic.h"
#include "pitlog/records/record.h"

namespace pitlog {

/// Reads any format that the tools read. Both handlers are called on the calling thread, each in the file's order.
struct RecordReader {
  std::optional<RuleSet> rules;  ///< for records that name none
  std::function<void(const Record&)> on_record;
  std::function<void(const Diagnostic&)> on_diagnostic;

  /// Both return whether there was no error. They throw std::runtime_error if the file cannot be read at all.
  [[nodiscard]] bool read_file(const std::string& path) const;
  [[nodiscard]] bool read_text(std::string_view text) const;
};

std::string to_pgn(const Record& record);
/// One line, with its line end.
std::string to_jsonl(const Record& record);

}  // namespace pitlog
