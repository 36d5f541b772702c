// pitlog export: write the games of a database, or of other logs, in a format of choice.
#include "pitlog/jobs/export.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

#include "common/options.h"
#include "pitlog/jobs/game_source.h"
#include "pitlog/layouts/parquet_log.h"
#include "pitlog/parquet/as_log.h"
#include "pitlog/parquet/export.h"
#include "pitlog/render/reporter.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

std::string format_named_by(const std::string& path) {
  const std::string extension = content_extension(path);
  if (extension == ".pgn" || extension == ".jsonl" || extension == ".json" || extension == ".csv" ||
      extension == ".parquet") {
    return extension.substr(1);
  }
  if (extension == ".txt") return "text";
  throw Error("name the format with --to: pgn, jsonl, json, csv, text, openspiel or parquet");
}

// --notation is for the output. But beside a flag that describes the layout of a log, as it does for the other tools,
// it is taken for a part of that description. No such flag was there when --notation got its first meaning.
bool describes_layout(const Flags& flags, const std::string& path) {
  return std::ranges::any_of(flags, [&](const auto& flag) {
    const auto& [name, value] = flag;
    return name == "first" || name == "pattern" || name == "results" || name == "board-order" || name == "sheet" ||
           (name == "from" && value == "plies") ||
           (name == "column" && format_of_extension(content_extension(path)) == Format::jsonl);
  });
}

// Advice about the notation of a log must name this tool's flag for that.
void tell_in_own_terms(Diagnostic diagnostic) {
  const auto rename = [](std::string& text) {
    if (const std::size_t at = text.find("--notation"); at != std::string::npos) text.insert(at + 2, "from-");
  };
  rename(diagnostic.message);
  std::ranges::for_each(diagnostic.hints, rename);
  tell_diagnostic(diagnostic);
}

// The other tools run this one so. The tool that asked says whose complaint it is.
int turn_parquet_into_log() {
  try {
    write_parquet_as_log(File(STDIN_FILENO, "the Parquet file"), File(STDOUT_FILENO, "a scratch file"));
    return kDone;
  } catch (const std::exception& failure) {
    std::cerr << failure.what();
    return kRecordsAtFault;
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2 && argv[1] == kParquetAsLogArgument) return turn_parquet_into_log();
  Command tool{"export",
               "Write the games of a database, or convert logs",
               {"pitlog export club.db --to pgn --player Ann",
                "pitlog export games.pgn -o games.jsonl.zst --no-comments", "pitlog export club.db --to csv --plies"}};
  std::vector<std::string> paths;
  std::string target = "-";
  ExportOptions options;
  bool no_comments = false;
  bool skip_invalid = false;
  Filter filter;
  Subset subset;
  Flags flags;
  tool.arguments("DB", "A database; or logs, folders, or - for standard input", paths);
  tool.choice("--to,--format", "The format (default: by the output's name)",
              {"pgn", "jsonl", "json", "csv", "text", "openspiel", "parquet"}, options.format);
  tool.text("-o,--output", "FILE", "Write here, compressed if the name ends in .gz or .zst", target);
  tool.option("--notation", "NAME", "How to number the pits in the output (default: pits)",
              [&](const std::string& name) { options.notation = parse_notation(name); });
  tool.flag("--no-comments", "Leave out comments and annotations", no_comments);
  tool.option("--no-grades", "", "Leave out the marks that `analyze games` gave",
              [&](const std::string& /*on*/) { options.grades = false; });
  tool.flag("--plies", "CSV or Parquet with a ply a row: the board, the move and its grade", options.plies);
  tool.flag("--plain", "CSV for programs: no byte order mark, no ids, and no guards against spreadsheets",
            options.plain);
  tool.flag("--white-black", "PGN with White and Black for South and North, as Ordo needs", options.white_and_black);
  add_setting(tool, flags, "rules", "R", "Games of these rules; for logs, the rules of records that name none");
  add_filters(tool, filter);
  add_position_options(tool, subset.reached);
  add_sampling_options(tool, subset);
  add_limit_option(tool, subset);
  tool.flag("--skip-invalid", "From logs, write the valid games and list the others", skip_invalid);
  tool.option("--from-notation", "NAME", "How the logs number the pits",
              [&](const std::string& name) { flags.emplace_back("notation", name); });
  add_reading_options(tool, flags);
  tool.action = [&](Output& /*standard*/) {
    if (options.format.empty()) options.format = format_named_by(target);
    if (options.plies && options.format != "csv" && options.format != "parquet") {
      throw Error("--plies goes with --to csv or parquet");
    }
    if (options.white_and_black && options.format != "pgn") throw Error("--white-black goes with --to pgn");
    options.comments = !no_comments;
    refuse_to_overwrite_database(target);
    const bool stored = paths.size() == 1 && is_sqlite_file(paths[0]);
    const bool has_from_notation = std::ranges::count(flags, "notation", &Flags::value_type::first) != 0;
    if (!stored && options.notation != Notation::pits && !has_from_notation && describes_layout(flags, paths[0])) {
      flags.emplace_back("notation", to_string(std::exchange(options.notation, Notation::pits)));
    }
    SettingsFinder settings(flags);
    if (stored) filter.rules = settings.from_flags().read.rules;
    const auto database =
        stored ? Database::open_to_read(paths[0]) : load_logs(paths, settings, skip_invalid, tell_in_own_terms);
    if (!database) return kRecordsAtFault;
    filter = choose_subset(database->sql(), filter, subset);
    Output out(target);
    if (options.format == "parquet") {
      export_parquet(database->sql(), filter, options, out);
    } else {
      export_games(database->sql(), filter, options, out);
    }
    out.finish();
    return kDone;
  };
  return run(tool, argc, argv);
}
