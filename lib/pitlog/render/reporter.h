// Diagnostics for people and for CI systems.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/codes.h"
#include "pitlog/records/diagnostic.h"
#include "pitlog/render/style.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/output.h"

namespace pitlog {

struct Totals {
  std::uint64_t files = 0;
  std::vector<std::string> skipped;  ///< files in folders that are not game logs
  std::uint64_t games = 0;
  std::uint64_t invalid = 0;
  std::uint64_t errors = 0;
  std::uint64_t warnings = 0;
  std::uint64_t omitted = 0;  ///< diagnostics past --max-errors
  std::uint64_t fixed = 0;
};

class Reporter {
 public:
  virtual ~Reporter() = default;
  virtual void report(const Diagnostic& diagnostic) = 0;
  virtual void end_file(const std::string& /*path*/, bool /*failed*/) {}
  virtual void finish(const Totals& totals) = 0;
};

/// `format` is text, full, line, json, github, sarif or junit. Text is full on a terminal and line elsewhere.
std::unique_ptr<Reporter> make_reporter(std::string_view format, bool with_summary, Output& out);
std::unique_ptr<Reporter> make_sarif_reporter(Output& out);
std::unique_ptr<Reporter> make_junit_reporter(Output& out);

/// One line, with the paths as they are.
std::string tell_skipped(const std::vector<std::string>& paths);

/// Whole lines: the message, the source line with a caret, the board and the hints.
std::string draw_diagnostic(const Diagnostic& diagnostic, const Style& style);

void write_diagnostic(JsonWriter& json, const Diagnostic& diagnostic);

/// To standard error, in full if that is a terminal.
void tell_diagnostic(const Diagnostic& diagnostic);

/// Whole lines: what a kind of diagnostic means, and how to cure it.
std::string explain_code(const CodeInfo& code);

}  // namespace pitlog
