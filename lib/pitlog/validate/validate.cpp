#include "pitlog/validate/validate.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "pitlog/records/fingerprint.h"
#include "pitlog/store/database.h"
#include "pitlog/store/records.h"
#include "pitlog/validate/classroom.h"
#include "pitlog/validate/policy.h"

namespace pitlog {
namespace {

class PolicyBatch final : public Batch {
 public:
  PolicyBatch(const Settings& settings, DuplicateFinder& duplicates)
      : settings_(settings),
        duplicates_(duplicates),
        has_demands_(settings.require_finished || !settings.required_rules.empty() || !settings.required_tags.empty()) {
  }

  [[nodiscard]] bool needs_games() const override { return has_demands_ || settings_.no_duplicates; }

  void add(const CheckedGame& game) override {
    if (settings_.no_duplicates) games_.push_back({fingerprinter_.of_game(game.record), game.raw.begin, game.number});
    if (!has_demands_) return;
    for (Diagnostic& breach : breaches_of(settings_, game.record)) {
      breach.game = game.number;
      findings_.push_back({game.raw.begin, std::move(breach)});
    }
  }

  bool deliver(const Delivery& delivery) override {
    for (Finding& finding : findings_) delivery.findings.push_back(std::move(finding));
    findings_.clear();
    for (const Seen& game : games_) {
      if (auto duplicate = duplicates_.add(game.digest, delivery.games_before + game.number)) {
        duplicate->game = game.number;
        delivery.findings.push_back({game.at, std::move(*duplicate)});
      }
    }
    games_.clear();
    return true;
  }

 private:
  struct Seen {
    Digest digest;
    Offset at;
    std::uint32_t number;
  };

  const Settings& settings_;
  DuplicateFinder& duplicates_;
  bool has_demands_;
  Fingerprinter fingerprinter_;
  std::vector<Finding> findings_;
  std::vector<Seen> games_;
};

bool doubts_ending(const Diagnostic& diagnostic) {
  constexpr std::array kCodes{Code::result_unexplained, Code::score_unswept, Code::not_checked};
  return diagnostic.game != 0 &&
         std::ranges::any_of(kCodes, [&](Code code) { return diagnostic.code == info_of(code).name; });
}

// Applies --ignore, --strict, --quiet and --max-errors to one file's diagnostics, which come in the order of the games.
class DiagnosticFilter {
 public:
  DiagnosticFilter(const Settings& settings, Endings endings, Totals& totals, Reporter& reporter)
      : settings_(settings), endings_(endings), totals_(totals), reporter_(reporter) {}

  void operator()(const Diagnostic& diagnostic, bool is_repeat = false) {
    const auto& ignored = settings_.ignored_codes;
    if (std::find(ignored.begin(), ignored.end(), diagnostic.code) != ignored.end()) return;
    const bool fails = diagnostic.severity == Severity::error || settings_.strict ||
                       (endings_ == Endings::must_replay && doubts_ending(diagnostic));
    const bool is_past_limit = is_repeat || has_reached_max_errors();
    count(diagnostic, fails);
    if (!fails && settings_.quiet) return;
    if (is_past_limit) {
      ++totals_.omitted;
    } else {
      reporter_.report(diagnostic);
    }
  }

  bool failed = false;
  FileTally tally;

 private:
  [[nodiscard]] bool has_reached_max_errors() const {
    const std::uint64_t limit = settings_.max_errors.value_or(0);  // 0 is no limit
    const std::uint64_t failures = totals_.errors + (settings_.strict ? totals_.warnings : 0);
    return limit > 0 && failures >= limit;
  }

  void count(const Diagnostic& diagnostic, bool fails) {
    ++tally.diagnostics[diagnostic.code];
    if (diagnostic.severity == Severity::error) {
      ++totals_.errors;
    } else {
      ++totals_.warnings;
    }
    if (!fails) return;
    failed = true;
    constexpr std::size_t kFaultsKept = 3;
    if (endings_ == Endings::must_replay && tally.first_faults.size() < kFaultsKept)
      tally.first_faults.push_back(diagnostic);
    if (diagnostic.game != 0 && diagnostic.game != last_invalid_) {
      last_invalid_ = diagnostic.game;
      ++totals_.invalid;
      ++tally.invalid;
    }
  }

  const Settings& settings_;
  Endings endings_;
  Totals& totals_;
  Reporter& reporter_;
  std::uint64_t last_invalid_ = 0;
};

std::uint64_t validate_database(const InputFile& file, DuplicateFinder& duplicates, const Report& report) {
  const Database database = Database::open_to_read(file.path);
  Fingerprinter fingerprinter;
  const auto apply_policy = [&](const Record& record, std::int64_t id) {
    std::vector<Diagnostic> breaches = breaches_of(*file.settings, record);
    if (file.settings->no_duplicates) {
      if (const auto duplicate = duplicates.add(fingerprinter.of_game(record), id)) breaches.push_back(*duplicate);
    }
    for (Diagnostic& breach : breaches) {
      breach.path = file.path;
      breach.game = static_cast<std::uint64_t>(id);
      report(breach);
    }
    return true;
  };
  return check_records(database.sql(), {}, apply_policy, report);
}

std::uint64_t validate_log(const InputFile& file, DuplicateFinder& duplicates, DiagnosticFilter& filter) {
  Log log(file.path, file.settings->read);
  const auto make_batch = [&] { return std::make_unique<PolicyBatch>(*file.settings, duplicates); };
  const auto count_repeat = [&](const Diagnostic& diagnostic) { filter(diagnostic, /*is_repeat=*/true); };
  const LogSummary summary = log.read(make_batch, with_advice(log, std::ref(filter), count_repeat));
  tell_detected_rules(log);
  return summary.games;
}

}  // namespace

Validation validate(const Inputs& inputs, Endings endings, Reporter& reporter) {
  Validation validation;
  Totals& totals = validation.totals;
  totals.skipped = inputs.skipped;
  DuplicateFinder duplicates;
  for (const InputFile& file : inputs.files) {
    DiagnosticFilter filter(*file.settings, endings, totals, reporter);
    duplicates.enter(file.path);
    if (file.is_database) {
      filter.tally.games = validate_database(file, duplicates, std::ref(filter));
    } else {
      filter.tally.games = validate_log(file, duplicates, filter);
    }
    totals.games += filter.tally.games;
    validation.files.push_back(filter.tally);
    ++totals.files;
    if (filter.failed) ++validation.failed_files;
    reporter.end_file(file.path, filter.failed);
  }
  for (const Diagnostic& diagnostic : missing_games(inputs, validation.files)) {
    ++totals.errors;
    ++validation.without_games;
    reporter.report(diagnostic);
    reporter.end_file(diagnostic.path, true);
  }
  return validation;
}

}  // namespace pitlog
