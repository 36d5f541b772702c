// Diagnostics as JUnit XML, in the form of Apache Ant's schema: a file is a test case.
#include <fmt/chrono.h>

#include <ctime>
#include <memory>
#include <optional>

#include "pitlog/records/codes.h"
#include "pitlog/render/markup.h"
#include "pitlog/render/reporter.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

class JunitReporter final : public Reporter {
 public:
  explicit JunitReporter(Output& out) : out_(out) {}

  void report(const Diagnostic& diagnostic) override {
    if (!worst_ || worst_->severity > diagnostic.severity) worst_ = diagnostic;
    lines_ += markup_text(to_string(diagnostic)) + '\n';
  }

  void end_file(const std::string& path, bool failed) override {
    ++tests_;
    cases_ += fmt::format(R"(    <testcase name="{}" classname="pitlog.validate" time="0">)", markup_text(path));
    if (failed) {
      ++failures_;
      cases_ += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", worst_ ? worst_->code : "invalid",
                            markup_text(worst_ ? told_in_full(*worst_) : say("its diagnostics are not shown")), lines_);
    } else {
      warnings_ += lines_;
    }
    cases_ += "</testcase>\n";
    worst_.reset();
    lines_.clear();
  }

  void finish(const Totals& totals) override {
    if (!totals.skipped.empty()) warnings_ += markup_text(printable(tell_skipped(totals.skipped))) + '\n';
    out_.print(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="pitlog validate" package="pitlog" id="0" hostname="localhost" timestamp="{:%Y-%m-%dT%H:%M:%S}"
             tests="{}" failures="{}" errors="0" time="0">
    <properties/>
{}    <system-out>{}</system-out>
    <system-err/>
  </testsuite>
</testsuites>
)",
               fmt::gmtime(std::time(nullptr)), tests_, failures_, cases_, warnings_);
  }

 private:
  Output& out_;
  std::optional<Diagnostic> worst_;  // the current file's first error, or else its first warning
  std::string lines_;                // all of the current file's diagnostics
  std::string cases_;
  std::string warnings_;
  std::uint64_t tests_ = 0;
  std::uint64_t failures_ = 0;
};

}  // namespace

std::unique_ptr<Reporter> make_junit_reporter(Output& out) { return std::make_unique<JunitReporter>(out); }

}  // namespace pitlog
