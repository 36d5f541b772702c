#include "pitlog/store/recordings.h"

#include "pitlog/records/formats/notes_json.h"
#include "pitlog/store/sources.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

Recording recording_in(const Statement& row, const Connection& sql) {
  auto settings = tags_from_json(row.text(1));
  if (!settings) sql.fail_on_damage(say("the settings of a recording are not a JSON object"));
  return {row.integer(0), std::move(*settings)};
}

}  // namespace

std::optional<Recording> find_recording(const Connection& sql, std::optional<std::int64_t> game) {
  Statement row = sql.query(
      "SELECT source_id, settings FROM recording "
      "WHERE ?1 IS NULL OR source_id = (SELECT source_id FROM game WHERE id = ?1) "
      "ORDER BY source_id DESC",
      game);
  if (!row.step()) return std::nullopt;
  return recording_in(row, sql);
}

std::vector<Recording> all_recordings(const Connection& sql) {
  std::vector<Recording> recordings;
  Statement row = sql.query("SELECT source_id, settings FROM recording ORDER BY source_id DESC");
  while (row.step()) recordings.push_back(recording_in(row, sql));
  return recordings;
}

void save_recording(const Connection& sql, Recording& recording, bool finished) {
  // Its row goes if all of its games are deleted or taken back meanwhile.
  if (!sql.number("SELECT 1 FROM recording WHERE source_id = ?", recording.source)) {
    Source source;
    source.recorded = true;
    save_source(sql, source);
    recording.source = source.id;
    sql.run("INSERT INTO recording VALUES (?, ?)", source.id, tags_to_json(recording.settings));
  }
  if (finished) sql.run("DELETE FROM recording WHERE source_id = ?", recording.source);
}

void save_settings(const Connection& sql, const Recording& recording) {
  sql.run("UPDATE recording SET settings = ? WHERE source_id = ?", tags_to_json(recording.settings), recording.source);
}

std::vector<RecordedGame> games_of(const Connection& sql, const Recording& recording) {
  std::vector<RecordedGame> games;
  if (recording.source == 0) return games;
  // The mask keeps a result that was edited by hand within the enum.
  Statement row = sql.query("SELECT id, result & 3 FROM game WHERE source_id = ?", recording.source);
  while (row.step()) {
    games.push_back({row.integer(0), static_cast<Result>(row.integer(1))});
  }
  return games;
}

}  // namespace pitlog
