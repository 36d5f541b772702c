// pitlog stats: questions to a database.
#include <malloc.h>

#include <filesystem>

#include "common/options.h"
#include "pitlog/queries/question.h"
#include "pitlog/queries/report.h"
#include "pitlog/store/database.h"
#include "pitlog/support/terminal.h"
#include "pitlog/support/unicode.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::string path;
  Presenter presenter;
  // For the report.
  Selection selection;
  std::string report_path;
  ReportOptions report;
};

Database open_for(const Question& question, const std::string& path) {
  std::error_code ignored;
  if (question.needs_database() || std::filesystem::exists(path, ignored)) return Database::open_to_count(path);
  tell(say("{0} is not there yet, so no games are counted.\n", printable(path)));
  return Database::scratch();
}

void add_question(Command& tool, Arguments& given, Question& question) {
  Command& command = tool.command(question.name, question.summary, question.examples);
  command.argument("DB", "The database", given.path);
  command.all.splice(command.all.end(), question.options.all);
  add_language_option(command);
  given.presenter.add_option(command, question.formats);
  command.action = [&](Output& out) {
    const Database database = open_for(question, given.path);
    question.format = given.presenter.format();
    question.ask(database.sql());
    given.presenter.present(
        out, [&](Page& page) { question.show(page); }, [&](JsonWriter& json) { question.write(json); });
    return question.finds_fault() ? kRecordsAtFault : kDone;
  };
}

void add_report(Command& tool, Arguments& given) {
  Command& command = tool.command("report", "One web page with standings, openings, games and charts",
                                  {"pitlog stats report club.db -o report.html"});
  command.argument("DB", "The database", given.path);
  given.selection.add_options(command);
  add_language_option(command);
  command.text("-o,--output", "FILE", "The page, or - for standard output", given.report_path).required = true;
  given.report.add_options(command);
  command.action = [&](Output& /*standard*/) {
    refuse_to_overwrite_database(given.report_path);
    const Database database = Database::open_to_count(given.path);
    given.report.filter = given.selection.resolve(database.sql());
    given.report.selection = given.selection.phrases;
    Output out(given.report_path);
    out.write(make_report(database.sql(), given.report));
    out.finish();
    return kDone;
  };
}

// A question is answered within milliseconds, a quarter of which would go on touching fresh pages. So all threads use
// again what any of them has freed.
void keep_freed_memory() {
  constexpr int kLargestKept = 32 << 20;
  ::mallopt(M_ARENA_MAX, 1);
  ::mallopt(M_MMAP_THRESHOLD, kLargestKept);
  ::mallopt(M_TRIM_THRESHOLD, 4 * kLargestKept);
}

}  // namespace

int main(int argc, char** argv) {
  keep_freed_memory();
  Command tool{"stats",
               message("Ask a database about its games"),
               {"pitlog stats openings club.db", "pitlog stats ratings club.db --since 2026"}};
  Arguments given;
  const std::vector<std::unique_ptr<Question>> questions = all_questions();
  for (const auto& question : questions) add_question(tool, given, *question);
  add_report(tool, given);
  return run(tool, argc, argv);
}
