// pitlog export: write the games of a database, or of other logs, in a format of choice.
#include "pitlog/export/export.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

#include "common/options.h"
#include "pitlog/export/parquet/as_log.h"
#include "pitlog/export/parquet/export.h"
#include "pitlog/identity/import.h"
#include "pitlog/inputs/parquet_log.h"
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
  if (extension == ".ogn") return "pgn";
  if (extension == ".txt") return "text";
  throw Error("name the format with --to: pgn, jsonl, json, csv, text, openspiel or parquet");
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
               message("Write the games of a database, or convert logs"),
               {"pitlog export club.db --to pgn --player Ann",
                "pitlog export games.pgn -o games.jsonl.zst --no-comments", "pitlog export club.db --to csv --plies"}};
  std::vector<std::string> paths;
  std::string target = "-";
  ExportOptions options;
  bool no_comments = false;
  bool by_position = false;
  bool skip_invalid = false;
  Selection selection;
  Flags flags;
  tool.arguments("DB", "A database; or logs, folders, or - for standard input", paths);
  tool.choice("--to", "The format (default: by the output's name)",
              {"pgn", "jsonl", "json", "csv", "text", "openspiel", "parquet"}, options.format);
  tool.text("-o,--output", "FILE", "Write here, compressed if the name ends in .gz or .zst", target);
  tool.option("--to-notation", "NAME", "How to number the pits in the output (default: as each game's players do)",
              [&](const std::string& name) { options.notation = parse_notation(name); });
  tool.flag("--no-comments", "Leave out comments and annotations", no_comments);
  tool.option("--no-grades", "", "Leave out the marks that `analyze games` gave",
              [&](const std::string& /*on*/) { options.grades = false; });
  tool.flag("--plies", "CSV or Parquet with a ply a row: the board, the move and its grade", options.plies);
  tool.flag("--by-position", "The same with each position once, and --split parts the boards and not the games",
            by_position);
  tool.flag("--plain", "CSV for programs: no byte order mark, no ids, and no guards against spreadsheets",
            options.plain);
  tool.flag("--white-black", "PGN with White and Black for South and North, as Ordo needs", options.white_and_black);
  selection.add_options(tool);
  add_position_options(tool, selection.reached);
  tool.flag("--skip-invalid", "From logs, write the valid games and list the others", skip_invalid);
  add_reading_options(tool, flags);
  add_setting(tool, flags, "rules").help =
      message("Games of these rules; for logs, the rules of records that name none");
  tool.action = [&](Output& /*standard*/) {
    if (options.format.empty()) options.format = format_named_by(target);
    if (by_position) {
      options.plies = true;
      options.positions.emplace(std::exchange(selection.split, std::nullopt), selection.seed);
    }
    if (options.plies && options.format != "csv" && options.format != "parquet") {
      throw Error(std::string(by_position ? "--by-position" : "--plies") + " goes with --to csv or parquet");
    }
    if (options.white_and_black && options.format != "pgn") throw Error("--white-black goes with --to pgn");
    options.comments = !no_comments;
    refuse_to_overwrite_database(target);
    const bool stored = paths.size() == 1 && is_sqlite_file(paths[0]);
    SettingsFinder settings(flags);
    if (stored && settings.from_flags().read.notation) {
      throw Error("--notation says how logs number their pits; for the output, pass --to-notation");
    }
    if (stored) selection.filter.rules = settings.from_flags().read.rules;
    const auto database =
        stored ? Database::open_to_read(paths[0]) : load_logs(paths, settings, skip_invalid, tell_diagnostic);
    if (!database) return kRecordsAtFault;
    const Filter filter = selection.resolve(database->sql());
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
