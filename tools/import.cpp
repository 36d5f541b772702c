// pitlog import: check logs and store their games.
#include "pitlog/identity/import.h"

#include <vector>

#include "common/options.h"
#include "pitlog/identity/import_view.h"
#include "pitlog/identity/stream_import.h"
#include "pitlog/render/reporter.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/terminal.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

using Outcome = ImportAccount::Outcome;

struct Arguments {
  std::string database;
  std::vector<std::string> logs;
  ImportOptions options;
  std::vector<Tag> tags;
  bool stream = false;
  Flags flags;
  Presenter presenter;
};

void add_parameters(Command& tool, Arguments& given) {
  Intent& intent = given.options.intent;
  tool.argument("DB", "The database, which is created if need be", given.database);
  tool.arguments("FILE", "Logs or folders, or - for standard input", given.logs);
  add_language_option(tool);
  tool.flag("--skip-invalid", "Store the valid games, and list the others", given.options.skip_invalid);
  add_setting(tool, given.flags, "keep-prefix");
  add_meaning_flag(tool, Meaning::keep_both, "Whatever pitlog would ask about is another game", intent);
  add_meaning_flag(tool, Meaning::update, "Change the stored games that the logs have edited", intent);
  add_meaning_flag(tool, Meaning::replace, "Also remove the games that these files gave before and no longer have",
                   intent);
  add_meaning_flag(tool, Meaning::add, "Store the games even if they were imported before", intent);
  add_meaning_flag(tool, Meaning::unique, "Drop a game whose rules, tags and moves are already stored", intent);
  tool.flag("--restore", "Bring back the games of these logs that were deleted", intent.restore);
  tool.flag("--dry-run", "Say what would happen, and store nothing", given.options.dry_run);
  tool.flag("--stream", "Commit about once a second, and let others write between", given.stream);
  tool.option("--tag", "NAME=VALUE", "Set this tag in each new game",
              [&given](const std::string& text) { given.tags.push_back(parse_tag(text)); })
      .repeats = true;
  add_setting(tool, given.flags, "name-by-folder");
  add_setting(tool, given.flags, "exclude");
  add_setting(tool, given.flags, "ignore").help = message("Do not list this warning");
  add_reading_options(tool, given.flags);
  given.presenter.add_option(tool, {"text", "json"});
}

void check_flags(const Arguments& given) {
  const Intent& intent = given.options.intent;
  if (intent.restore && intent.meaning == Meaning::add) {
    throw Error(say("{0} and {1} contradict each other; choose one", "--restore", "--add"));
  }
  const bool needs_whole_log = intent.leaning() == Leaning::same_log || intent.meaning == Meaning::unique ||
                               intent.restore || given.options.dry_run;
  if (given.stream && needs_whole_log) {
    throw Error(
        say("--stream stores games as they come, so it cannot go with --update, --replace, --unique, --restore or "
            "--dry-run"));
  }
}

// The flags that a command for one of the same logs would need too.
std::vector<std::string> reading_flags(const Arguments& given) {
  std::vector<std::string> words;
  for (const auto& [name, value] : given.flags) {
    words.push_back("--" + name);
    if (!setting_named(name).value.empty()) words.push_back(value);
  }
  for (const Tag& tag : given.tags) words.insert(words.end(), {"--tag", tag.name + '=' + tag.value});
  if (given.options.intent.restore) words.emplace_back("--restore");
  if (given.options.skip_invalid) words.emplace_back("--skip-invalid");
  return words;
}

int present(Output& out, const Arguments& given, const ImportAccount& account, const ImportCommand& command) {
  if (account.outcome == Outcome::refused) {
    tell(explain_refusal(account, command));
    return kCouldNotRun;
  }
  tell(warn_of_namesakes(account.namesakes, given.database));
  if (given.presenter.format() == "json") {
    tell(import_notes(account, &command));
  } else {
    out.write(import_notes(account, &command));
  }
  given.presenter.present(
      out, [&](Page& page) { show_import(page, account, command); },
      [&](JsonWriter& json) { write_import(json, account.counts); });
  return account.outcome == Outcome::at_fault || account.outcome == Outcome::stopped ? kRecordsAtFault : kDone;
}

int import(Output& out, Arguments& given) {
  check_flags(given);
  given.options.intent.tags = check_import_tags(given.tags);
  SettingsFinder settings(given.flags);
  Inputs inputs = find_inputs(given.logs, settings);
  skip_databases_in_folders(inputs);
  if (!inputs.skipped.empty()) notify(tell_skipped(inputs.skipped));
  if (given.stream && inputs.files.size() != 1) throw Error(say("--stream reads one log; run one import for each"));
  ImportCommand command{given.database, reading_flags(given), inputs.skipped.size(), !given.tags.empty()};
  if (!settings.from_flags().read.own_names.empty()) command.paths = given.logs;
  Database database = Database::open_or_create(given.database);
  if (!given.stream) {
    const ImportAccount account = import_logs(database, inputs, given.options, tell_diagnostic);
    const bool is_accepted = account.outcome == Outcome::stored || account.outcome == Outcome::rehearsed;
    if (is_accepted) tell(warn_of_absent_owners(inputs));
    return present(out, given, account, command);
  }

  ImportAccount account;
  try {
    import_stream(database, inputs.files[0], given.options, tell_diagnostic, account);
  } catch (const Error&) {
    if (account.counts.read > 0) present(out, given, account, command);
    out.flush();
    throw;
  }
  return present(out, given, account, command);
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"import",
               message("Check logs and store their games, each once. All or nothing, and safe to run again"),
               {"pitlog import club.db games.pgn", "pitlog import club.db --rules kalah-home sheet.csv --update",
                "my-bot | pitlog import bots.db - --stream --tag Run=7"}};
  Arguments given;
  given.options.command = command_line(tool, argc, argv);
  add_parameters(tool, given);
  tool.action = [&](Output& out) { return import(out, given); };
  return run(tool, argc, argv);
}
