// pitlog import: check logs and store their games.
#include "pitlog/jobs/import.h"

#include <algorithm>
#include <vector>

#include "common/options.h"
#include "pitlog/base/progress.h"
#include "pitlog/render/reporter.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

std::string account_of(const ImportCounts& counts, const std::string& path, std::uint64_t skipped) {
  if (!counts.stored) {
    return fmt::format("Nothing imported: {} of {} at fault. Mend them, or pass --skip-invalid to store the rest.",
                       with_commas(counts.rejected), count_of(counts.read, "game"));
  }
  std::string text =
      fmt::format("Read {}: {} imported into {}, {} already there, {} rejected.", count_of(counts.read, "game"),
                  with_commas(counts.imported), path, with_commas(counts.duplicates), with_commas(counts.rejected));
  if (counts.replaced > 0) text += fmt::format(" Dropped {}.", count_of(counts.replaced, "old game"));
  if (skipped > 0) text += fmt::format(" Skipped {}.", count_of(skipped, "other file"));
  return text;
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"import",
               "Check logs and store their games. All or nothing, and safe to run again",
               {"pitlog import club.db games.pgn", "pitlog import club.db --rules kalah-home sheet.csv",
                "my-bot | pitlog import bots.db -"}};
  std::string path;
  std::vector<std::string> logs;
  ImportOptions options;
  Flags flags;
  Presenter presenter;
  tool.argument("DB", "The database, which is created if need be", path);
  tool.arguments("FILE", "Logs or folders, or - for standard input", logs);
  add_rules_and_notation(tool, flags);
  tool.flag("--skip-invalid", "Store the valid games, and list the others", options.skip_invalid);
  add_setting(tool, flags, "keep-prefix", "", "Store a game with a faulty move up to that move, with a note");
  tool.flag("--replace", "First drop the games that these files gave before", options.replace);
  tool.flag("--add", "Store the games even if they were imported before", options.add);
  tool.flag("--unique", "Drop a game whose rules, tags and moves are already stored", options.unique);
  add_setting(tool, flags, "exclude", "GLOB", "Pass over files and folders that match").repeats = true;
  add_setting(tool, flags, "ignore", "CODE", "Do not list this warning").repeats = true;
  add_reading_options(tool, flags);
  presenter.add_option(tool, {"text", "json"});
  tool.action = [&](Output& out) {
    if (options.replace && options.add) throw Error("--replace and --add contradict each other; choose one");
    SettingsFinder settings(flags);
    Inputs inputs = find_inputs(logs, settings);
    // A folder of logs may hold the database too.
    inputs.skipped += std::erase_if(inputs.files, [&](const InputFile& file) {
      return file.is_database && std::find(logs.begin(), logs.end(), file.path) == logs.end();
    });
    Database database = Database::open_or_create(path);
    const ImportCounts counts = import_logs(database, inputs, options, tell_diagnostic);
    presenter.present(
        out, [&](Page& page) { page.remark(account_of(counts, path, inputs.skipped)); },
        [&](JsonWriter& json) {
          json.begin_object().field("read", counts.read).field("imported", counts.imported);
          json.field("duplicates", counts.duplicates).field("rejected", counts.rejected).end_object();
        });
    return counts.stored ? kDone : kRecordsAtFault;
  };
  return run(tool, argc, argv);
}
