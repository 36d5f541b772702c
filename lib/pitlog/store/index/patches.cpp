#include "pitlog/store/index/patches.h"

namespace pitlog::index {

void patch(const Connection& sql, std::span<const std::int64_t> games) {
  // Every query reads the row of each patched game, and this many take a few milliseconds.
  constexpr std::size_t kMostPatches = 4096;
  const auto patches = static_cast<std::size_t>(sql.number("SELECT count(*) FROM index_patch").value_or(0));
  if (patches + games.size() > kMostPatches) return;
  Statement copy(
      sql,
      "INSERT OR IGNORE INTO index_patch "
      "SELECT id, rule_set_id, south_id, north_id, event_id, date, result, played_out, south_score, north_score, "
      "termination, moves, start, tags FROM game "
      "WHERE id = ?1 AND EXISTS (SELECT 1 FROM index_segment WHERE ?1 BETWEEN first_game_id AND last_game_id)");
  for (const std::int64_t game : games) copy.with(game).run();
}

bool has_patches(const Connection& sql, IdRange range) {
  return sql.number("SELECT 1 FROM index_patch WHERE id BETWEEN ? AND ?", range.first, range.last).has_value();
}

}  // namespace pitlog::index
