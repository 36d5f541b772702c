// Diagnostics as SARIF 2.1.0 (OASIS).
#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>

#include "pitlog/records/codes.h"
#include "pitlog/render/line_hashes.h"
#include "pitlog/render/reporter.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/file.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// Section 3.10: a relative reference, or a file URI, percent-encoded.
std::string uri_of(std::string_view path) {
  while (path.starts_with("./")) path.remove_prefix(2);
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const bool plain = is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') ||
                       std::string_view("-._~/").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

// Sections 3.11.5 and 3.11.6: braces would be placeholders, and [text](target) a link.
std::string message_text(std::string_view text) {
  const bool has_link = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (has_link && (c == '[' || c == ']' || c == '\\')) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

// GitHub refuses a run with more.
constexpr std::size_t kMostResults = 25'000;

// In characters: the quoted text, the list or the word that the fault is at.
std::size_t width_of_fault(const Diagnostic& diagnostic) {
  const std::string_view rest = std::string_view(diagnostic.excerpt).substr(diagnostic.excerpt_fault);
  std::size_t end = rest.find_first_of(" \t,;]}", 1);
  if (rest.starts_with('"') || rest.starts_with('[')) {
    const std::size_t close = rest.find(rest[0] == '"' ? '"' : ']', 1);
    if (close != std::string_view::npos) end = close + 1;
  }
  return static_cast<std::size_t>(
      std::ranges::count_if(rest.substr(0, end), [](char c) { return !is_continuation(c); }));
}

class SarifReporter final : public Reporter {
 public:
  explicit SarifReporter(Output& out) : out_(out) {
    json_.begin_object().field("version", "2.1.0");
    json_.field("$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_.key("runs").begin_array().begin_object().key("tool").begin_object().key("driver").begin_object();
    json_.field("name", "pitlog").field("version", PITLOG_VERSION).key("rules").begin_array();
    for (const CodeInfo& code : all_codes()) {
      json_.begin_object().field("id", code.name);
      message("shortDescription", code.meaning);
      message("fullDescription", code.meaning);
      message("help", code.cure);
      json_.key("defaultConfiguration")
          .begin_object()
          .field("level", to_string(code.severity))
          .end_object()
          .end_object();
    }
    json_.end_array().end_object().end_object().field("columnKind", "unicodeCodePoints").key("results").begin_array();
  }

  // Results wait for the end, so that errors can take the places of earlier warnings.
  void report(const Diagnostic& diagnostic) override {
    std::size_t& count = diagnostic.severity == Severity::error ? errors_ : warnings_;
    ++count;
    if (count <= kMostResults) results_.push_back(diagnostic);
  }

  void finish(const Totals& totals) override {
    std::size_t room_for_warnings = kMostResults - std::min(errors_, kMostResults);
    for (const Diagnostic& diagnostic : results_) {
      if (diagnostic.severity == Severity::warning) {
        if (room_for_warnings == 0) continue;
        --room_for_warnings;
      }
      write_result(diagnostic);
    }
    json_.end_array().key("invocations").begin_array().begin_object().field("executionSuccessful", true);
    json_.key("toolExecutionNotifications").begin_array();
    const std::uint64_t omitted = totals.omitted + std::max(errors_ + warnings_, kMostResults) - kMostResults;
    if (omitted > 0) notification("warning", count_of(omitted, nouns::kMoreDiagnostics) + " left out");
    if (!totals.skipped.empty()) notification("note", tell_skipped(totals.skipped));
    json_.end_array().end_object().end_array().end_object().end_array().end_object();
    out_.write(text_ + '\n');
  }

 private:
  void write_result(const Diagnostic& diagnostic) {
    const bool has_line = diagnostic.line != 0 && diagnostic.cell.empty();
    json_.begin_object().field("ruleId", diagnostic.code).field("level", to_string(diagnostic.severity));
    message("message", (diagnostic.cell.empty() ? "" : diagnostic.cell + ": ") + told_in_full(diagnostic));
    json_.key("partialFingerprints").begin_object().field("pitlog/v1", fingerprint_of(diagnostic));
    if (const std::string* hash = has_line ? hash_of_line(diagnostic) : nullptr)
      json_.field("primaryLocationLineHash", *hash);
    json_.end_object();
    json_.key("locations").begin_array().begin_object().key("physicalLocation").begin_object();
    json_.key("artifactLocation").begin_object().field("uri", uri_of(diagnostic.path)).end_object();
    if (has_line) {
      json_.key("region").begin_object().field("startLine", diagnostic.line).field("startColumn", diagnostic.column);
      json_.field("endLine", diagnostic.line)
          .field("endColumn", diagnostic.column + std::max<std::size_t>(width_of_fault(diagnostic), 1))
          .end_object();
    }
    json_.end_object().end_object().end_array().end_object();
    out_.write(text_);
    text_.clear();
  }

  // It has no line or game number in it, so that an alert stays the same one when games are added above it.
  std::string fingerprint_of(const Diagnostic& diagnostic) {
    const std::string facts =
        fmt::format("{}\n{}\n{}\n{}", uri_of(diagnostic.path), diagnostic.code, diagnostic.ply, diagnostic.excerpt);
    const std::uint64_t hash = Digest::of(facts).low;
    return fmt::format("{:016x}:{}", hash, ++occurrences_[hash]);
  }

  // Null for a pipe or a very large file. GitHub's uploader fills in what is missing.
  const std::string* hash_of_line(const Diagnostic& diagnostic) {
    constexpr std::uintmax_t kLargestFile = std::uintmax_t{64} << 20;
    if (diagnostic.path != hashed_path_) {
      hashed_path_ = diagnostic.path;
      line_hashes_.clear();
      std::error_code no_file;
      if (const std::uintmax_t size = std::filesystem::file_size(hashed_path_, no_file); size <= kLargestFile) {
        std::string text(size, '\0');
        text.resize(File::open_to_read(hashed_path_).read_at(0, text.data(), text.size()));
        line_hashes_ = line_hashes(text);
      }
    }
    return diagnostic.line <= line_hashes_.size() ? &line_hashes_[diagnostic.line - 1] : nullptr;
  }

  void notification(std::string_view level, const std::string& text) {
    json_.begin_object().field("level", level);
    message("message", text);
    json_.end_object();
  }

  void message(std::string_view key, std::string_view text) {
    json_.key(key).begin_object().field("text", message_text(text)).end_object();
  }

  Output& out_;
  std::string text_;
  JsonWriter json_{text_};
  std::vector<Diagnostic> results_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  std::map<std::uint64_t, std::uint64_t> occurrences_;
  std::string hashed_path_;
  std::vector<std::string> line_hashes_;
};

}  // namespace

std::unique_ptr<Reporter> make_sarif_reporter(Output& out) { return std::make_unique<SarifReporter>(out); }

}  // namespace pitlog
