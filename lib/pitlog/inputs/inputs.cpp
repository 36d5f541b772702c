#include "pitlog/inputs/inputs.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <utility>

#include "pitlog/inputs/folders.h"
#include "pitlog/store/database.h"
#include "pitlog/support/compression.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

namespace fs = std::filesystem;

// Whether the layout that the user has described finds moves in it, legal or not.
bool has_described_layout(const Log& log) {
  const ReadOptions& options = log.options();
  if (!options.format && options.patterns.empty() && options.columns.empty()) return false;
  try {
    return !take_sample([&](const auto& visit) { log.scan(visit); }).empty();
  } catch (const NotALog&) {
    return false;
  }
}

bool is_log_file(const std::string& path, const fs::file_status& status, const ReadOptions& options) {
  const std::string extension = content_extension(path);
  const bool has_name_of_log = format_of_extension(extension).has_value();
  const bool is_broken_link = status.type() == fs::file_type::not_found;
  if (!fs::is_regular_file(status)) return is_broken_link && has_name_of_log;
  const bool is_lock_of_excel = fs::path(path).filename().string().starts_with("~$");
  if (is_lock_of_excel || fs::path(path).filename() == kSettingsFile || is_side_file(path)) return false;
  if (is_sqlite_file(path)) return is_pitlog_database(path);

  const Log log(path, options);
  if (log.is_parquet()) return false;  // it is an export of games that are elsewhere
  const std::optional<Recognition> recognition = log.recognition();
  if (recognition && recognition->sure) return true;
  if (recognition && recognition->format == Format::text && options.format == Format::text) return true;
  // Much else looks like text, a table or JSON. Such a file is a log if the settings describe it, or if it holds legal
  // games.
  if (!has_name_of_log && extension != ".txt" && extension != ".log" && extension != ".out" && !extension.empty())
    return false;
  if (has_described_layout(log)) return true;
  const std::optional<FoundSettings> found = find_settings(log, Effort::quick);
  return found && found->is_convincing;
}

// Those that a wrong layout, notation or rule set can cause.
bool may_be_of_settings(const Diagnostic& diagnostic) {
  constexpr std::uint64_t kGamesThatShowIt = 10;
  constexpr std::array kCodes{Code::syntax,         Code::missing_rules,    Code::illegal_move,
                              Code::wrong_side,     Code::move_after_end,   Code::result_mismatch,
                              Code::score_mismatch, Code::position_mismatch};
  const auto has_code = [&](Code code) { return diagnostic.code == info_of(code).name; };
  return diagnostic.severity == Severity::error && diagnostic.game <= kGamesThatShowIt &&
         std::ranges::any_of(kCodes, has_code);
}

// Empty if no other settings do better.
std::string advice_for(const Log& log) {
  const std::optional<FoundSettings> found = find_settings(log, Effort::quick);
  if (!found || !found->is_convincing) return "";
  const Flags given = flags_for(log.options());
  Flags wanted = flags_for(found->options);
  const bool undoes_notation =
      log.options().conventions().notation != Notation::pits && found->options.notation == Notation::pits;
  if (undoes_notation) wanted.emplace_back("notation", "pits");
  std::erase_if(wanted, [&](const auto& flag) { return std::ranges::count(given, flag) != 0; });
  if (wanted.empty()) return "";
  const std::string advice = found->games == 1
                                 ? say("its first game is legal with {0}", as_command_line(wanted))
                                 : say("its first {0} games are legal with {1}", found->games, as_command_line(wanted));
  return found->rival ? advice + say(", and with other winners under {0}", found->rival->name()) : advice;
}

class Walk {
 public:
  Walk(SettingsFinder& settings, bool only_logs) : settings_(settings), only_logs_(only_logs) {}

  // `named` is for a path from the command line, as against one that was found in a folder.
  void add(const std::string& path, bool named) {
    throw_if_interrupted();
    const Settings& settings = settings_.for_path(path);
    std::error_code failure;
    const fs::file_status status = path == "-" ? fs::file_status(fs::file_type::fifo) : fs::status(path, failure);
    if (failure && named) throw Error(say("cannot open {0}: {1}", path, failure.message()));
    const auto excludes = [&](const Exclusion& exclusion) { return exclusion.matches(path); };
    if (path != "-" && std::any_of(settings.exclusions.begin(), settings.exclusions.end(), excludes)) return;
    for (const RequiredGames& required : settings.required_games) {
      if (std::ranges::count(inputs.required_games, required) == 0) inputs.required_games.push_back(required);
    }

    if (fs::is_directory(status)) {
      if (named || !fs::is_symlink(path)) add_folder(path);
    } else if ((!named || only_logs_) && !is_log_file(path, status, settings.read)) {
      inputs.skipped.push_back(path);
    } else {
      const bool is_new = seen_.insert(fs::absolute(path).lexically_normal()).second;
      if (is_new) inputs.files.push_back({path, &settings, is_sqlite_file(path)});
    }
  }

  Inputs inputs;

 private:
  void add_folder(const fs::path& folder) {
    inputs.folders.push_back(folder);
    std::set<std::string> names;
    std::error_code failure;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
      names.insert(entry.path().filename());
    }
    if (failure) throw Error(say("cannot read {0}: {1}", folder.string(), failure.message()));
    for (const std::string& name : names) {
      if (!name.starts_with('.') && name != "node_modules") add(folder == "." ? fs::path(name) : folder / name, false);
    }
  }

  SettingsFinder& settings_;
  bool only_logs_;
  std::set<fs::path> seen_;
};

}  // namespace

Inputs find_inputs(const std::vector<std::string>& paths, SettingsFinder& settings, bool only_logs) {
  Walk walk(settings, only_logs);
  walk.inputs.named = paths;
  for (const std::string& path : paths) walk.add(path, true);
  name_owners(walk.inputs);
  return std::move(walk.inputs);
}

void skip_databases_in_folders(Inputs& inputs) {
  std::erase_if(inputs.files, [&](const InputFile& file) {
    const bool is_skipped = file.is_database && std::ranges::count(inputs.named, file.path) == 0;
    if (is_skipped) inputs.skipped.push_back(file.path);
    return is_skipped;
  });
}

Report with_advice(const Log& log, Report report, Report untold) {
  return [&log, report = std::move(report), untold = std::move(untold), has_looked = log.input().is_live(),
          has_told_of_rules = false](Diagnostic diagnostic) mutable {
    if (diagnostic.code == info_of(Code::missing_rules).name && std::exchange(has_told_of_rules, true)) {
      if (untold) untold(diagnostic);
      return;
    }
    if (!has_looked && may_be_of_settings(diagnostic)) {
      has_looked = true;
      if (std::string advice = advice_for(log); !advice.empty()) diagnostic.hints.push_back(std::move(advice));
    }
    report(diagnostic);
  };
}

void tell_detected_rules(const Log& log) {
  if (const auto rules = log.detected_rules()) {
    notify(say("{0}: games that name no rules are read as {1}", log.name(), rules->name()));
  }
}

}  // namespace pitlog
