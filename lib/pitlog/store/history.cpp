#include "pitlog/store/history.h"

namespace pitlog {

Histories::Histories(const Connection& sql)
    : select_(sql, "SELECT part, old_value, by_hand FROM correction WHERE game_id = ? ORDER BY part, step"),
      erase_(sql, "DELETE FROM correction WHERE game_id = ?"),
      insert_(sql, "INSERT INTO correction VALUES (?, ?, ?, ?, ?)") {}

History Histories::of(std::int64_t game) {
  History history;
  for (select_.with(game); select_.step();) {
    history[std::string(select_.text(0))].push_back({std::string(select_.text(1)), select_.integer(2) != 0});
  }
  return history;
}

void Histories::save(std::int64_t game, const History& history) {
  erase_.with(game).run();
  for (const auto& [part, values] : history) {
    for (std::size_t step = 0; step < values.size(); ++step) {
      insert_.with(game, part, step, values[step].value, values[step].by_hand).run();
    }
  }
}

void Histories::note_correction(std::int64_t game, const Parts& before, const Parts& after) {
  History history = of(game);
  for (const std::string& part : differing_parts(before, after)) history[part].push_back({value_of(before, part)});
  save(game, history);
}

}  // namespace pitlog
