// pitlog validate: check logs, and say exactly what is wrong.

#include "pitlog/validate/validate.h"

#include <filesystem>
#include <vector>

#include "common/options.h"
#include "pitlog/store/database.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/validate/classroom.h"
#include "pitlog/validate/diff.h"
#include "pitlog/validate/feedback.h"
#include "pitlog/validate/fix.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::vector<std::string> paths;
  Presenter presenter;
  std::string by;
  std::string marks;
  Filter marked_games;
  std::string feedback;
  std::string explained;
  bool only_logs = false;
  bool fix = false;
  bool diff = false;
  Flags flags;
};

void add_parameters(Command& tool, Arguments& given) {
  Flags& flags = given.flags;
  tool.arguments("PATH", "Logs, folders or databases, or - for standard input", given.paths).required = false;
  add_language_option(tool);
  given.presenter.add_option(tool, {"text", "full", "line", "json", "github", "sarif", "junit", "csv", "markdown"});
  tool.choice("--by", "Give a table of games, valid games and the likeliest bug", {"folder", "file"}, given.by);
  tool.text("--marks", "DB", "With --by folder, add the points, faults and mean loss of the player of each name",
            given.marks);
  tool.text("--event", "NAME", "With --marks, count only the games of this event", given.marked_games.event);
  tool.text("--feedback", "FOLDER", "With --by folder, write a web page for each into this folder", given.feedback);
  tool.flag("--only-logs", "Skip named files that are no game logs, and pass if none is", given.only_logs);
  add_policy_options(tool, flags);
  tool.flag("--fix", "Fill in results and scores, sweep scores and renumber turns, in place", given.fix);
  tool.flag("--diff", "Show what --fix would change, and exit 1 if that is anything", given.diff);
  tool.text("--explain", "CODE", "Say what a diagnostic means and how to cure it", given.explained);
  add_reading_options(tool, flags);
}

// Returns the number of games that were mended, or would be.
std::uint64_t mend(const Inputs& inputs, bool only_show, Output& out) {
  std::uint64_t games = 0;
  for (const InputFile& file : inputs.files) {
    if (file.is_database) continue;
    if (!std::filesystem::is_regular_file(file.path) && !only_show) {
      throw Error(say("--fix needs a file; use --diff on a pipe"));
    }
    Fix fix(file);
    games += fix.games();
    if (only_show) {
      print_diff(fix.diff(), out);
    } else {
      fix.apply();
    }
  }
  return games;
}

// Beside a table, only what no row shows is told, on standard error.
class TableCompanion final : public Reporter {
  void report(const Diagnostic& diagnostic) override {
    if (diagnostic.code == info_of(Code::no_games).name) tell_diagnostic(diagnostic);
  }
  void finish(const Totals& totals) override {
    if (!totals.skipped.empty()) notify(tell_skipped(totals.skipped));
  }
};

std::unique_ptr<Reporter> reporter_for(const Arguments& given, bool quiet, Output& out) {
  const std::string& format = given.presenter.format();
  const bool is_only_for_tables = format == "csv" || format == "markdown";
  if (given.by.empty()) {
    if (is_only_for_tables) throw Error(say("--format {0} is for the table of --by folder or --by file", format));
    return make_reporter(format, !quiet, out);
  }
  if (!is_only_for_tables && format != "text" && format != "json")
    throw Error(say("--by goes with --format text, csv, markdown or json"));
  return std::make_unique<TableCompanion>();
}

int check(const Arguments& given, Output& out) {
  if (given.paths.empty()) throw Error(say("name a log, a folder or a database, or - for standard input"));
  if (given.by != "folder" && !(given.marks + given.feedback).empty())
    throw Error(say("--marks and --feedback go with --by folder"));
  if (given.marks.empty() && given.marked_games.event) throw Error(say("--event goes with --marks"));
  SettingsFinder settings(given.flags);
  const Inputs inputs = find_inputs(given.paths, settings, given.only_logs);
  const bool quiet = given.diff || (!inputs.files.empty() && inputs.files[0].settings->quiet);
  const auto reporter = reporter_for(given, quiet, out);
  const std::uint64_t fixed = given.fix || given.diff ? mend(inputs, given.diff, out) : 0;
  if (given.diff && fixed > 0) return kRecordsAtFault;
  if (given.diff && given.paths == std::vector<std::string>{"-"}) return kDone;  // it cannot be read a second time

  Validation validation = validate(inputs, given.by.empty() ? Endings::may_be_stated : Endings::must_replay, *reporter);
  validation.totals.fixed = fixed;
  reporter->finish(validation.totals);
  if (!given.by.empty()) {
    std::vector<LogGroup> groups = group_logs(inputs, validation.files, given.by == "folder");
    if (!given.marks.empty()) add_marks(groups, Database::open_to_count(given.marks).sql(), given.marked_games);
    if (!given.feedback.empty()) write_feedback(given.feedback, groups);
    given.presenter.present(
        out, [&](Page& page) { page.main_table(table_of_groups(given.by, groups)); },
        [&](JsonWriter& json) { write_groups(json, groups, validation.totals); });
  }
  if (validation.without_games > 0) return kRecordsAtFault;
  if (validation.totals.games == 0 && !given.only_logs) {
    out.flush();
    throw Error(say("found no game records, so nothing was checked"));
  }
  return validation.failed_files > 0 ? kRecordsAtFault : kDone;
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{
      "validate",
      message("Check game records. Exit 0 if all are valid, 1 if not, 2 if nothing could be checked"),
      {"pitlog validate games/", "pitlog validate --strict --format github .", "pitlog validate --explain wrong-side"}};
  Arguments given;
  add_parameters(tool, given);
  tool.action = [&](Output& out) {
    if (given.explained.empty()) return check(given, out);
    out.write(explain_code(code_named(given.explained)));
    return kDone;
  };
  return run(tool, argc, argv);
}
