#include "pitlog/inputs/detect.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "pitlog/store/header.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

// The logs of a command, which may be read many times and in many ways, be they pipes.
class Rereader {
 public:
  explicit Rereader(const Inputs& inputs) : inputs_(inputs) {
    if (inputs.files.empty()) throw Error(say("found no game with moves"));
    for (const InputFile& file : inputs.files) {
      refuse_database_file(file.path);
      if (std::filesystem::is_regular_file(file.path)) continue;
      read_up_to(*Input(file.path).stream(), pipes_[file.path], SIZE_MAX);
    }
  }

  [[nodiscard]] Log open(const InputFile& file, ReadOptions options) const {
    const auto pipe = pipes_.find(file.path);
    return {pipe == pipes_.end() ? std::make_unique<Input>(file.path) : Input::from_bytes(pipe->second), file.path,
            std::move(options)};
  }

  [[nodiscard]] std::optional<FoundSettings> find() const {
    ReadOptions options = inputs_.files[0].settings->read;
    options.rules.reset();
    return find_settings(open(inputs_.files[0], options), Effort::thorough);
  }

  // Reads each log under `found`, or else under its own settings. Games that name rules count only if `all_games`.
  Detection detect(const std::vector<RuleSet>& candidates, const ReadOptions* found, bool all_games) {
    RuleDetector detector(candidates);
    Progress progress(say("trying rule sets"), say("games"));
    unreadable = 0;
    complaint.clear();
    for (const InputFile& file : inputs_.files) {
      const Log log = open(file, found != nullptr ? *found : file.settings->read);
      std::uint64_t game = 0;
      try {
        log.scan([&](RawRecord& record) {
          ++game;
          progress.update(game, -1);
          if (!all_games && !record[Field::rules].text.empty()) return true;
          if (record.failed() || !add_to_detector(detector, record, log.options().conventions(), file.path, game))
            ++unreadable;
          return true;
        });
      } catch (const NotALog& error) {
        complaint = fmt::format("{}: {}", file.path, error.what());
      }
    }
    return detector.conclude();
  }

  // Of the latest call of `detect`.
  std::uint64_t unreadable = 0;
  std::string complaint;

 private:
  const Inputs& inputs_;
  std::map<std::string, std::string> pipes_;
};

void count_valid_games(const Rereader& logs, const Inputs& inputs, const ReadOptions& options, SettingsReport& report) {
  for (const InputFile& file : inputs.files) {
    const auto note_fault = [&](const Diagnostic& diagnostic) {
      if (diagnostic.severity == Severity::error && report.first_fault.empty())
        report.first_fault = to_string(diagnostic);
    };
    const LogSummary summary =
        logs.open(file, options)
            .for_each([](const Record& /*game*/, std::uint64_t /*number*/) { return true; }, note_fault);
    report.games += summary.games;
    report.valid += summary.valid;
  }
}

}  // namespace

// As for `--rules auto`, other settings are tried only on logs that those given do not settle.
DetectedRules detect_rules(const Inputs& inputs) {
  Rereader logs(inputs);
  DetectedRules detected{logs.detect(every_rule_set(), nullptr, true), {}};
  const std::optional<FoundSettings> found = detected.detection.is_settled() ? std::nullopt : logs.find();
  if (found && found->is_convincing) {
    const Flags given = flags_for(inputs.files[0].settings->read);
    for (const auto& flag : flags_for(found->options)) {
      if (flag.first != "rules" && std::ranges::count(given, flag) == 0) detected.other_settings.push_back(flag);
    }
  }
  if (!detected.other_settings.empty()) detected.detection = logs.detect(every_rule_set(), &found->options, true);

  if (!logs.complaint.empty()) throw Error(logs.complaint);
  if (logs.unreadable > 0)
    notify(say("{0} could not be read; `pitlog validate` says why", count_of(logs.unreadable, nouns::kRecords)));
  if (detected.detection.games == 0) throw Error(say("found no game with moves"));
  return detected;
}

std::optional<SettingsReport> detect_settings(const Inputs& inputs) {
  Rereader logs(inputs);
  std::optional<FoundSettings> found = logs.find();
  if (!found) return std::nullopt;
  SettingsReport report;
  report.detection = found->detection;
  // Later games may tell apart the rule sets that the first ones left.
  if (report.detection.fitting.size() > 1) {
    Detection of_all = logs.detect(report.detection.fitting, &found->options, false);
    if (!of_all.fitting.empty()) report.detection = std::move(of_all);
    found->options.rules = report.detection.fitting[0];
  }
  report.settings = flags_for(found->options);
  report.doubts = found->doubts;
  count_valid_games(logs, inputs, found->options, report);
  return report;
}

}  // namespace pitlog
