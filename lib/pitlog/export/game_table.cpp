#include "pitlog/export/game_table.h"

#include <cassert>

#include "pitlog/records/date.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/formats/writers.h"
#include "pitlog/records/rule_set_names.h"

namespace pitlog {

std::vector<ColumnHead> GameTable::columns() {
  using enum CellType;
  return {{"id", integer},
          {"rules", name},
          {"start", name},
          {"event", name},
          {"round", name},
          {"date", name},
          {"south", name},
          {"north", name},
          {"result", name},
          {"south_score", integer},
          {"north_score", integer},
          {"played_out", truth},
          {"termination", name},
          {"plies", integer},
          {"moves", text},
          {"tags", text},
          {"comments", text},
          {"annotations", text},
          {std::string(kLastingIdKey), text}};
}

void GameTable::add(const ExportedGame& game, TableRows& rows) const {
  thread_local RuleSetNames names;
  const Record& record = game.record;
  auto next = rows.begin();
  const auto put = [&next](const auto& value) { (next++)->add(value); };
  put(game.id);
  put(names.of(record.rules));
  put(record.set_up ? record.set_up->text() : "");
  put(record.event);
  put(record.round);
  put(to_string(record.date));
  put(record.south);
  put(record.north);
  put(to_string(record.result));
  for (const Side side : {Side::south, Side::north}) {
    put(record.score ? std::optional<std::int64_t>(record.score->of(side)) : std::nullopt);
  }
  put(record.played_out);
  put(record.termination);
  put(std::ssize(record.plies));
  std::string moves;
  append_plies(moves, record, notation_);
  put(moves);
  put(tags_to_json(record.tags));
  put(notes_to_json(record.notes, /*annotations=*/false));
  put(notes_to_json(record.notes, /*annotations=*/true));
  put(lasting_id_text(record.pitlog_id));
  assert(next == rows.end());
}

}  // namespace pitlog
