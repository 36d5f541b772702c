#include "pitlog/jobs/export.h"

#include "pitlog/base/progress.h"
#include "pitlog/records/formats/csv_writer.h"
#include "pitlog/records/formats/writers.h"
#include "pitlog/store/records.h"
#include "pitlog/store/solved.h"

namespace pitlog {

std::uint64_t export_games(const Connection& sql, const Filter& filter, const ExportOptions& options, Output& out) {
  const auto last_id = static_cast<double>(sql.number("SELECT max(id) FROM game").value_or(1));
  SolvedPositions solved(sql);
  const auto for_each_game = [&](const std::string& doing, const auto& visit) {
    Progress progress(doing, "games");
    std::uint64_t games = 0;
    for_each_record(sql, filter, [&](Record& record, std::int64_t id) {
      if (options.grades && !solved.empty()) annotate(record, solved.grades_of(id, record));
      if (!options.comments) record.notes.clear();
      visit(record, id, games++);
      if (games % 1024 == 0) progress.update(games, static_cast<double>(id) / last_id);
      return true;
    });
    return games;
  };

  const std::string& format = options.format;
  std::string text = format == "json" ? "[\n" : "";
  CsvWriter table({options.notation, !options.plain && !options.plies, options.plies});
  if (format == "csv") {
    for_each_game("finding the columns", [&](const Record& record, auto... /*numbers*/) { table.survey(record); });
    table.write_header(text);
  }
  const std::uint64_t games =
      for_each_game("exporting", [&](const Record& record, std::int64_t id, std::uint64_t index) {
        if (format == "json" && index > 0) text += ',';
        if (format == "pgn") write_pgn(text, record, options.notation);
        if (format == "jsonl" || format == "json") write_jsonl(text, record, options.notation);
        if (format == "csv") table.write(text, record, static_cast<std::uint64_t>(id));
        if (format == "text") write_text(text, record, options.notation);
        if (format == "openspiel") write_openspiel(text, record);
        out.write(text);
        text.clear();
      });
  out.write(format == "json" ? text + "]\n" : text);
  return games;
}

}  // namespace pitlog
