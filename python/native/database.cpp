// Importing into a database, and asking it.
#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "bindings.h"
#include "pitlog/identity/import.h"
#include "pitlog/identity/import_view.h"
#include "pitlog/queries/question.h"
#include "pitlog/render/reporter.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"
#include "worker.h"

namespace pitlog::python {
namespace {

struct Imported {
  std::string counts;  // as JSON
  std::string diagnostics;
  bool is_stored = false;
};

ImportOptions import_options(const std::string& meaning, bool skip_invalid, bool restore) {
  ImportOptions options;
  options.skip_invalid = skip_invalid;
  options.intent.meaning = parse_meaning(meaning);
  options.intent.restore = restore;
  return options;
}

std::string refusal_in_words(const ImportAccount& account) {
  std::string text;
  for (const LogAccount& log : account.logs) {
    const ImportQuestion question = question_about(log);
    text += question.text;
    for (const auto& [words, meaning] : question.offers) {
      text += "  " + words + ": meaning='" + std::string(to_string(meaning)) + "'\n";
    }
  }
  return text + "Nothing was stored.";
}

Imported import_into(const std::string& path, const std::vector<std::string>& logs, const Flags& flags,
                     ImportOptions options) {
  options.command = "Python: import_logs";
  for (const std::string& log : logs) options.command += ' ' + shell_word(log);
  SettingsFinder settings(flags);
  Inputs inputs = find_inputs(logs, settings);
  skip_databases_in_folders(inputs);
  if (!inputs.skipped.empty()) notify(tell_skipped(inputs.skipped));
  Database database = Database::open_or_create(path);
  Imported imported;
  const auto keep = [&](const Diagnostic& diagnostic) { append_diagnostic(imported.diagnostics, diagnostic); };
  const ImportAccount account = import_logs(database, inputs, options, keep);
  if (account.outcome == ImportAccount::Outcome::refused) throw Error(refusal_in_words(account));
  if (!account.namesakes.empty()) notify(warn_of_namesakes(account.namesakes, path));
  if (const std::string lost = tell_of_lost_games(account, path); !lost.empty()) notify(lost);
  imported.is_stored = account.outcome == ImportAccount::Outcome::stored;
  JsonWriter json(imported.counts);
  write_import(json, account.counts);
  return imported;
}

std::string answer_as_json(const std::string& path, const std::string& name, const Flags& flags) {
  const std::unique_ptr<Question> question = make_question(name, flags);
  const Database database = Database::open_to_count(path);
  question->ask(database.sql());
  std::string text;
  JsonWriter json(text);
  question->write(json);
  return text;
}

}  // namespace

void bind_database(py::module_& module) {
  module.def("import_logs", [](const std::string& path, const std::vector<std::string>& logs, const Flags& flags,
                               const std::string& meaning, bool skip_invalid, bool restore) {
    const Imported imported = run_interruptibly(
        [&] { return import_into(path, logs, flags, import_options(meaning, skip_invalid, restore)); });
    return py::make_tuple(imported.counts, py::bytes(imported.diagnostics), imported.is_stored);
  });
  module.def("stats", [](const std::string& path, const std::string& name, const Flags& flags) {
    return run_interruptibly([&] { return answer_as_json(path, name, flags); });
  });
}

}  // namespace pitlog::python
