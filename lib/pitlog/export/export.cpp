#include "pitlog/export/export.h"

#include <fmt/format.h>

#include <atomic>
#include <functional>

#include "pitlog/export/ply_table.h"
#include "pitlog/records/formats/csv_writer.h"
#include "pitlog/records/formats/writers.h"
#include "pitlog/records/log.h"
#include "pitlog/store/batch_scan.h"
#include "pitlog/store/records.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog {

namespace {

// Only a game near the limits of docs/formats.md can fail to read back, so only such a one is tried.
void refuse_if_unreadable(std::string text, const Record& record, std::int64_t id, const ExportOptions& options) {
  ReadOptions reading;
  reading.format = parse_format(options.format == "json" ? "jsonl" : options.format);
  reading.rules = record.rules;
  reading.notation = options.numbering();
  Log log(Input::from_bytes(std::move(text)), "", reading);
  log.for_each(
      [](const Record& /*game*/, std::uint64_t /*number*/) { return true; },
      [&](const Diagnostic& diagnostic) {
        if (diagnostic.code != info_of(Code::syntax).name && diagnostic.code != info_of(Code::limit).name) return;
        throw Error(fmt::format(
            "game {} has too much text or too many tags to be read back from {}; try --to jsonl or --no-comments", id,
            options.format));
      });
}

// What all the games make of `empty`, in their order. `add` shows a game to a survey.
template <class Survey, class Add>
Survey survey_all(GamesToExport& games, const Survey& empty, Add add) {
  Survey all = empty;
  std::vector<Survey> parts(slot_count(thread_count(0)), empty);
  games.for_each({[&](const ExportedGame& game, std::size_t slot) { add(parts[slot], game); },
                  [&](std::size_t slot) { all.merge(std::exchange(parts[slot], empty)); }});
  return all;
}

// How games become text in one format. Any thread may call `write`.
struct GameWriting {
  std::string header;
  std::function<void(std::string&, const ExportedGame&)> write;
};

GameWriting writing_of_plies(GamesToExport& games, Notation notation) {
  const PlyTable table(games.survey_plies(), PlyTable::Layout::csv, notation);
  GameWriting writing;
  append_csv_header(writing.header, table.columns());
  writing.write = [table, empty = no_rows(table.columns())](std::string& text, const ExportedGame& game) {
    TableRows rows = empty;
    table.add(game, rows);
    append_csv_rows(text, rows);
  };
  return writing;
}

GameWriting writing_of_game_rows(GamesToExport& games, const ExportOptions& options) {
  const CsvWriter table = survey_all(games, CsvWriter({options.numbering(), !options.plain}),
                                     [](CsvWriter& part, const ExportedGame& game) { part.survey(game.record); });
  GameWriting writing;
  table.write_header(writing.header);
  writing.write = [table](std::string& text, const ExportedGame& game) { table.write(text, game.record); };
  return writing;
}

GameWriting writing_for(GamesToExport& games, const ExportOptions& options) {
  if (options.plies) return writing_of_plies(games, options.numbering());
  if (options.format == "csv") return writing_of_game_rows(games, options);
  return {"", [&options](std::string& text, const ExportedGame& game) {
            const std::string_view format = options.format;
            const SideTags sides = options.white_and_black ? SideTags::white_black : SideTags::south_north;
            if (format == "pgn") write_pgn(text, game.record, options.notation, sides);
            if (format == "jsonl" || format == "json") write_jsonl(text, game.record, options.numbering());
            if (format == "text") write_text(text, game.record, options.notation);
            if (format == "openspiel") write_openspiel(text, game.record);
          }};
}

}  // namespace

// The index has most of what happened in a game, and searches for the rest on all cores.
GamesToExport::GamesToExport(const Connection& sql, const Filter& filter, const ExportOptions& options)
    : sql_(sql),
      filter_(filter.needs_replay() ? only_games(ids_of_games(sql, filter)) : filter),
      keeps_comments_(options.comments),
      keeps_ids_(!options.plain),
      graded_(sql) {
  if (options.grades) graded_ids_ = IdRanges::of(sql.numbers("SELECT game_id FROM graded"));
  if (options.positions) choose_positions(*options.positions);
}

void GamesToExport::choose_positions(PositionChoice choice) {
  std::vector<std::vector<std::pair<std::int64_t, PositionChoice::Offer>>> offers(slot_count(thread_count(0)));
  ExportSteps steps;
  steps.work = [&](const ExportedGame& game, std::size_t slot) {
    offers[slot].emplace_back(game.id, choice.offer_of(game.record));
  };
  steps.deliver = [&](std::size_t slot) {
    for (const auto& [id, offer] : std::exchange(offers[slot], {})) choice.take(id, offer);
  };
  for_each(steps);
  positions_ = std::move(choice);
}

Grades GamesToExport::grades_of(std::int64_t id, const Record& record) {
  if (!graded_ids_.contains(id)) return {};
  const std::lock_guard lock(guard_);
  return graded_.grades_of(id, record);
}

void GamesToExport::for_each(const ExportSteps& steps) {
  std::atomic<bool> has_games = false;
  const auto work = [&](Record& record, std::int64_t id, std::size_t slot) {
    if (!has_games) has_games = true;  // a write for each game would pass the flag from core to core
    const Grades grades = grades_of(id, record);
    annotate(record, grades);
    if (!keeps_comments_) record.notes.clear();
    if (!keeps_ids_) record.pitlog_id = 0;
    ExportedGame game{id, record, grades};
    if (positions_) game.kept_plies = positions_->kept_plies(id, record.plies.size());
    steps.work(game, slot);
  };
  for_each_record_in_parallel(sql_, guard_, filter_, {work, steps.deliver});
  if (!has_games && !was_gone_through_) notify(say("warning: there is no such game, so the export has none"));
  was_gone_through_ = true;
}

PlySurvey GamesToExport::survey_plies() {
  return survey_all(*this, PlySurvey(), [](PlySurvey& part, const ExportedGame& game) { part.add(game); });
}

void export_games(const Connection& sql, const Filter& filter, const ExportOptions& options, Output& out) {
  GamesToExport games(sql, filter, options);
  const GameWriting writing = writing_for(games, options);
  const bool is_array = options.format == "json";
  // It is held back until there is a game, or the end, so that a filter that is refused leaves no output.
  std::optional<std::string> opening = is_array ? "[\n" : writing.header;
  std::vector<std::string> texts(slot_count(thread_count(0)));
  ExportSteps steps;
  steps.work = [&](const ExportedGame& game, std::size_t slot) {
    std::string& text = texts[slot];
    if (is_array) text += ',';
    const std::size_t begin = text.size();
    writing.write(text, game);
    if (text.size() - begin >= limits::kQuotedBytes || game.record.tags.size() > limits::kTags) {
      refuse_if_unreadable(writing.header + text.substr(begin), game.record, game.id, options);
    }
  };
  steps.deliver = [&](std::size_t slot) {
    const std::size_t first_comma = opening && is_array ? 1 : 0;
    if (opening) out.write(*std::exchange(opening, std::nullopt));
    out.write(std::string_view(texts[slot]).substr(first_comma));
    texts[slot].clear();
  };
  games.for_each(steps);
  out.write(opening.value_or("") + (is_array ? "]\n" : ""));
}

}  // namespace pitlog
