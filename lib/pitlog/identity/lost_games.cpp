#include "pitlog/identity/lost_games.h"

#include "pitlog/store/game_writer.h"
#include "pitlog/store/index/patches.h"

namespace pitlog {

void LostGames::add(const Source& previous, const IdSet& kept, LogAccount& account) {
  const Connection& sql = change_.sql();
  std::vector<std::int64_t> sources{previous.id};
  if (replaces_) sources = sql.numbers("SELECT id FROM source WHERE path = ? AND id <= ?", previous.path, previous.id);
  for (const std::int64_t source : sources) {
    std::vector<std::int64_t> games = load_supply(sql, source).games;
    std::erase_if(games, [&](std::int64_t game) { return kept.contains(game); });
    const IdSet stored = stored_among(sql, games);
    for (const std::int64_t game : games) {
      if (stored.contains(game)) file_of_game_.emplace_hint(file_of_game_.end(), game, files_.size());
    }
  }
  files_.push_back({previous.path.value(), &account});
}

void LostGames::pass_to_other_logs() {
  const Connection& sql = change_.sql();
  Statement pass(sql,
                 "UPDATE game SET source_id = ? WHERE id = ? AND source_id IN (SELECT id FROM source WHERE path = ?)");
  SupplyReader supply(sql);
  SourceReader sources(sql);
  // Each of these files has only what it has now.
  IdSet replaced;
  for (const File& file : files_) {
    const std::string_view earlier =
        "SELECT id FROM source WHERE path = ?1 AND id < (SELECT max(id) FROM source WHERE path = ?1)";
    for (const std::int64_t source : sql.numbers(earlier, file.path)) replaced.insert(source);
  }
  for (const std::int64_t id : supply_rows_between(sql, file_of_game_.begin()->first, file_of_game_.rbegin()->first)) {
    const SupplyRow& row = *supply.row(id);
    const std::optional<Source> heir = replaced.contains(row.source) ? std::nullopt : sources.find(row.source);
    if (!heir) continue;
    for (const std::int64_t game : row.games) {
      const auto lost = file_of_game_.find(game);
      if (lost == file_of_game_.end() || heir->path == files_[lost->second].path) continue;
      pass.with(heir->id, game, files_[lost->second].path).run();
      change_.write_notes_if_many();
      file_of_game_.erase(lost);
    }
  }
}

void LostGames::settle() {
  if (file_of_game_.empty()) return;
  pass_to_other_logs();
  for (const auto& [game, file] : file_of_game_) files_[file].account->lost.push_back(game);
  if (!replaces_) return;
  GameWriter writer(change_);
  Statement withdraw(change_.sql(), "INSERT OR REPLACE INTO withdrawn VALUES (?, ?)");
  for (const auto& [path, account] : files_) {
    // They may be among its faulty records.
    if (account->counts.rejected > 0) continue;
    index::patch(change_.sql(), account->lost);
    writer.erase(account->lost);
    for (const std::int64_t game : account->lost) withdraw.with(game, path).run();
    account->counts.removed = account->lost.size();
  }
}

}  // namespace pitlog
