#include "pitlog/store/column_batch.h"

#include <algorithm>

#include "pitlog/store/move_letters.h"

namespace pitlog {

bool BatchNeeds::needs_replay() const {
  return overview || std::ranges::any_of(columns, [](GameColumn column) { return column >= GameColumn::capture; });
}

Digest StoredGame::likeness() const {
  thread_local std::string key;
  const std::array<std::int64_t, 3> ids{rule_set_id, south_id, north_id};
  key.assign(reinterpret_cast<const char*>(ids.data()), sizeof ids);
  key.append(set_up).append("/").append(letters);
  return Digest::of(key);
}

std::int64_t ColumnBatch::place_of(std::string_view termination) {
  if (termination.empty()) return 0;
  if (const auto known = termination_places_.find(termination); known != termination_places_.end()) {
    return known->second;
  }
  const auto place = static_cast<std::int64_t>(terminations.size());
  terminations.emplace_back(termination);
  termination_places_.emplace(termination, place);
  return place;
}

void ColumnBatch::add(const StoredGame& game) {
  const bool has_stated_score = game.score && !game.played_out;
  const bool is_bare = pitlog::is_result_only(game.letters, game.result);
  ByColumn<std::int64_t> values;
  values[GameColumn::id] = game.id;
  values[GameColumn::south] = game.south_id;
  values[GameColumn::north] = game.north_id;
  values[GameColumn::event] = game.event_id;
  values[GameColumn::date] = game.date;
  values[GameColumn::outcome] =
      PackedOutcome::of(game.result, final_margin(rules, game.played_out, game.score), false).bits;
  values[GameColumn::played_out] = game.played_out ? 1 : 0;
  values[GameColumn::stated_lead] = has_stated_score ? std::int64_t{game.score->south} - game.score->north : 0;
  values[GameColumn::termination] = place_of(game.termination);
  values[GameColumn::plies] = static_cast<std::int64_t>(MoveLetters(game.letters, facts_of(rules).moves).size());
  values[GameColumn::rating] = game.rating;
  values[GameColumn::likeness] = is_bare ? kNoLikeness : static_cast<std::int64_t>(game.likeness().low);
  for (const GameColumn column : kAllColumns) columns[column].push_back(values[column]);
  ++size;
}

void ColumnBatch::set_happenings(std::size_t game, const Peaks& peaks) {
  columns[GameColumn::capture][game] = peaks.capture.size;
  columns[GameColumn::chain][game] = peaks.chain.size;
  columns[GameColumn::comeback][game] = peaks.comeback.size;
}

}  // namespace pitlog
