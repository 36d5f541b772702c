#include "pitlog/render/reporter.h"

#include <fmt/ranges.h>

#include <unistd.h>

#include "pitlog/records/codes.h"
#include "pitlog/render/board.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/terminal.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

std::string summary_of(const Totals& totals) {
  std::string text = say("{0} in {1}: {2} valid, {3} invalid", count_of(totals.games, nouns::kGames),
                         count_of(totals.files, nouns::kFiles), with_commas(totals.games - totals.invalid),
                         with_commas(totals.invalid));
  if (totals.warnings > 0) text += ", " + count_of(totals.warnings, nouns::kWarnings);
  if (totals.fixed > 0) text += say("; {0} fixed", count_of(totals.fixed, nouns::kGames));
  if (!totals.skipped.empty()) text += say("; {0} skipped", count_of(totals.skipped.size(), nouns::kOtherFiles));
  if (totals.omitted > 0) text += say("; {0} not shown", count_of(totals.omitted, nouns::kMoreDiagnostics));
  return text + '\n';
}

// As GitHub's toolkit escapes a workflow command. Other control characters are made printable.
std::string github_text(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<int>(c));
    }
  }
  return printable(escaped);
}

// GitHub shows ten annotations of a kind for each step. The rest are only in its log, which has just their messages.
std::string github_command(const Diagnostic& diagnostic) {
  std::string_view path = diagnostic.path;
  while (path.starts_with("./")) path.remove_prefix(2);
  const std::string place = diagnostic.line == 0 || !diagnostic.cell.empty()
                                ? ""
                                : fmt::format(",line={},col={}", diagnostic.line, diagnostic.column);
  return fmt::format("::{} file={}{},title=pitlog {}::{}\n", to_string(diagnostic.severity),
                     github_text(path, "%\r\n:,"), place, diagnostic.code,
                     github_text(place_of(diagnostic) + ": " + told_in_full(diagnostic), "%\r\n"));
}

class LineReporter final : public Reporter {
 public:
  LineReporter(std::string_view format, bool with_summary, Output& out)
      : format_(format == "text" && out.is_terminal() ? "full" : format), with_summary_(with_summary), out_(out) {}

  void report(const Diagnostic& diagnostic) override {
    if (format_ == "github") {
      out_.write(github_command(diagnostic));
    } else if (format_ == "full") {
      out_.write(draw_diagnostic(diagnostic, {out_.wants_colour()}) + '\n');
    } else {
      out_.write(to_string(diagnostic) + '\n');
    }
  }
  void end_file(const std::string& /*path*/, bool /*failed*/) override { out_.flush(); }
  void finish(const Totals& totals) override {
    if (!with_summary_) return;
    if (!totals.skipped.empty()) out_.write(printable(tell_skipped(totals.skipped)) + '\n');
    out_.write(summary_of(totals));
  }

 private:
  std::string format_;
  bool with_summary_;
  Output& out_;
};

// The diagnostics come first, so that millions of them need no memory.
class JsonReporter final : public Reporter {
 public:
  explicit JsonReporter(Output& out) : out_(out) { json_.begin_object().key("diagnostics").begin_array(); }

  void report(const Diagnostic& diagnostic) override {
    write_diagnostic(json_, diagnostic);
    out_.write(text_);
    text_.clear();
  }

  void finish(const Totals& totals) override {
    json_.end_array()
        .field("files", totals.files)
        .field("games", totals.games)
        .field("valid", totals.games - totals.invalid);
    json_.field("invalid", totals.invalid).field("errors", totals.errors).field("warnings", totals.warnings);
    json_.field("skipped", totals.skipped.size()).array("skipped_files", totals.skipped);
    json_.field("omitted", totals.omitted).field("fixed", totals.fixed).end_object();
    out_.write(text_ + '\n');
  }

 private:
  Output& out_;
  std::string text_;
  JsonWriter json_{text_};
};

}  // namespace

void write_diagnostic(JsonWriter& json, const Diagnostic& diagnostic) {
  const auto place = [](std::uint64_t number) { return number == 0 ? std::nullopt : std::optional(number); };
  json.begin_object().field("path", diagnostic.path).field("line", place(diagnostic.line));
  json.field("column", place(diagnostic.column))
      .field("game", place(diagnostic.game))
      .field("ply", place(diagnostic.ply));
  json.field("severity", to_string(diagnostic.severity))
      .field("code", diagnostic.code)
      .field("message", diagnostic.full_message());
  if (!diagnostic.cell.empty()) json.field("cell", diagnostic.cell);
  if (diagnostic.board) {
    json.field("rules", diagnostic.board->rules().name()).field("position", diagnostic.board->text());
  }
  json.end_object();
}

std::unique_ptr<Reporter> make_reporter(std::string_view format, bool with_summary, Output& out) {
  if (format == "json") return std::make_unique<JsonReporter>(out);
  if (format == "sarif") return make_sarif_reporter(out);
  if (format == "junit") return make_junit_reporter(out);
  return std::make_unique<LineReporter>(format, with_summary, out);
}

std::string tell_skipped(const std::vector<std::string>& paths) {
  return say("Skipped, as no game logs: {0}", fmt::to_string(fmt::join(paths, ", ")));
}

std::string draw_diagnostic(const Diagnostic& diagnostic, const Style& style) {
  const Colour colour = diagnostic.severity == Severity::error ? Colour::red : Colour::yellow;
  const std::string number = diagnostic.line == 0 ? " " : std::to_string(diagnostic.line);
  const std::string margin(number.size() + 1, ' ');
  const std::string bar = style.paint("|", Colour::blue);
  const std::string game =
      game_and_ply_of(diagnostic) + (diagnostic.board ? ", " + diagnostic.board->rules().name() : "");
  const std::string label = fmt::format("{}[{}]", to_string(diagnostic.severity), diagnostic.code);
  std::string text =
      fmt::format("{}: {}\n", style.paint(label, colour), style.paint(printable(diagnostic.message), Colour::bold));
  text += fmt::format("{}{} {}{}\n", margin.substr(1), style.paint("-->", Colour::blue),
                      printable(place_of(diagnostic)), game.empty() ? "" : " (" + game + ")");
  if (!diagnostic.excerpt.empty()) {
    const std::string before = printable(std::string_view(diagnostic.excerpt).substr(0, diagnostic.excerpt_fault));
    const std::string indent(display_width(before), ' ');
    text += fmt::format("{} {} {}\n", style.paint(number, Colour::blue), bar, printable(diagnostic.excerpt));
    text += fmt::format("{}{} {}{}\n", margin, bar, indent, style.paint("^", colour));
  }
  if (diagnostic.board) {
    const std::string board = draw_board(*diagnostic.board, style);
    for (const std::string_view line : split(board, '\n')) {
      if (!line.empty()) text += fmt::format("{}{} {}\n", margin, bar, line);
    }
  }
  for (const std::string& hint : diagnostic.hints) {
    text += fmt::format("{}{} {}\n", margin, style.paint(say("= hint:"), Colour::cyan), printable(hint));
  }
  return text;
}

void tell_diagnostic(const Diagnostic& diagnostic) {
  if (::isatty(STDERR_FILENO) != 0) {
    tell(draw_diagnostic(diagnostic, {wants_colour(STDERR_FILENO)}) + '\n');
  } else {
    tell(to_string(diagnostic) + '\n');
  }
}

std::string explain_code(const CodeInfo& code) {
  return fmt::format("{} ({})\n\n{}\n{}\n", code.name, to_string(code.severity), say(code.meaning), say(code.cure));
}

}  // namespace pitlog
