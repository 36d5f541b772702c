// Importing into a database, and asking it.
#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "bindings.h"
#include "pitlog/base/progress.h"
#include "pitlog/base/unicode.h"
#include "pitlog/jobs/filters.h"
#include "pitlog/jobs/import.h"
#include "pitlog/jobs/json_answers.h"
#include "pitlog/render/import_view.h"
#include "pitlog/render/reporter.h"
#include "pitlog/text/ascii.h"
#include "worker.h"

namespace pitlog::python {
namespace {

struct Imported {
  std::string counts;  // as JSON
  std::string diagnostics;
  bool is_stored = false;
};

bool is_switched_on(const std::string& name, const std::string& value) {
  if (equals_lower(value, "true") || value == "1") return true;
  if (equals_lower(value, "false") || value == "0") return false;
  throw Error(name + " is True or False, not " + quote(value));
}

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
  constexpr int kDeepest = 100;
  const bool is_openings = name == "openings";
  const bool is_games = name == "games";
  OpeningsQuestion question;
  std::size_t limit = SIZE_MAX;
  Flags filters;
  for (const auto& [key, value] : flags) {
    if ((is_openings || is_games) && key == "moves") {
      question.spec.moves = value;
    } else if ((is_openings || is_games) && key == "position") {
      question.spec.position = value;
    } else if (is_openings && key == "depth") {
      question.options.depth = parse_number(value, 1, kDeepest);
    } else if (is_openings && key == "min-games") {
      question.options.min_games = parse_number(value, 1, INT64_MAX);
    } else if (is_openings && key == "with-imposed") {
      question.with_imposed = is_switched_on(key, value);
    } else if (is_games && key == "limit") {
      limit = parse_number(value, 0, INT64_MAX);
    } else {
      filters.emplace_back(key, value);
    }
  }
  question.filter = filter_from(filters);
  std::string text;
  JsonWriter json(text);
  write_json_answer(json, Database::open_to_count(path).sql(), name, question, limit);
  return text;
}

}  // namespace

Filter filter_from(const Flags& flags) {
  Filter filter;
  for (const auto& [name, value] : flags) {
    if (name == "rules") {
      filter.rules = RuleSet::parse(value);
    } else if (const FilterOption* option = find_filter_option(name)) {
      if (!option->value.empty() || is_switched_on(name, value)) option->set(filter, value);
    } else {
      throw Error(quote(name) + " is no filter, and no option of this call");
    }
  }
  return filter;
}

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
