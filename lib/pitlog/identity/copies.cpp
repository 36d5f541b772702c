#include "pitlog/identity/copies.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "pitlog/identity/matching.h"
#include "pitlog/identity/stored_logs.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/upkeep.h"

namespace pitlog {
namespace {

class CopyFinder {
 public:
  CopyFinder(const Connection& sql, const Filter& filter)
      : sql_(sql),
        logs_(sql, Aliases(sql)),
        selected_(IdSet::of(games_that_pass(sql, filter))),
        corrected_(IdSet::of(sql.numbers("SELECT game_id FROM correction"))) {}

  std::vector<CopiedGames> run() {
    for (const std::int64_t source : all_sources(sql_)) judge(source);
    return std::move(found_);
  }

 private:
  void judge(std::int64_t source) {
    StoredLog log = logs_.log_of(source);
    Bearings bearings{.games = log.games, .taken = IdSet::of(log.games), .end_of_sources = source};
    for (std::int64_t& number : bearings.games) {
      const StoredLogs::Game* game = logs_.find(number);
      if (game == nullptr || game->owner != source) continue;
      bearings.last_game = std::min(bearings.last_game, number - 1);
      number = kNoGame;
    }
    // Earlier copies are passed over, so that each record is matched with an original.
    bearings.taken.merge(copies_);
    const Matches matches = match_log(sql_, log, bearings, Leaning::other_log);
    std::map<std::int64_t, std::vector<Copy>> by_owner;
    for (std::size_t i = 0; i < log.games.size(); ++i) {
      const StoredLogs::Game* original = logs_.find(matches.games[i]);
      if (original == nullptr || original->number >= log.games[i] || !matches.is_known[i]) continue;
      const bool is_equal = original->outline.fingerprint == logs_.find(log.games[i])->outline.fingerprint;
      const bool has_more = corrected_.contains(log.games[i]) || !log.source.tagged.empty();
      if ((has_more && !is_equal) || !copies_.insert(log.games[i])) continue;
      if (selected_.contains(log.games[i])) by_owner[original->owner].push_back({log.games[i], original->number});
    }
    for (auto& [owner, copies] : by_owner) {
      const std::optional<Source> of_originals = SourceReader(sql_).find(owner);
      found_.push_back(
          {log.source.path.value_or(""), of_originals ? of_originals->path.value_or("") : "", std::move(copies)});
    }
  }

  const Connection& sql_;
  StoredLogs logs_;
  IdSet selected_;
  IdSet corrected_;
  IdSet copies_;
  std::vector<CopiedGames> found_;
};

}  // namespace

std::vector<CopiedGames> find_copies(const Connection& sql, const Filter& filter) {
  return CopyFinder(sql, filter).run();
}

std::uint64_t remove_copies(Change& change, const std::vector<CopiedGames>& found) {
  const Connection& sql = change.sql();
  const IdSet graded = IdSet::of(sql.numbers("SELECT game_id FROM graded"));
  LastingIds ids(sql);
  OtherIds other_ids(sql);
  std::unordered_map<std::int64_t, std::int64_t> original_of;
  std::vector<std::int64_t> copies;
  for (const CopiedGames& games : found) {
    for (const auto [copy, original] : games.copies) {
      original_of.emplace(copy, original);
      copies.push_back(copy);
      if (graded.contains(copy)) take_grades(sql, original, sql, copy);
      if (const LastingId id = ids.of(copy)) other_ids.add(id, original);
    }
  }
  if (copies.empty()) return 0;
  const auto kept_for = [&](std::int64_t game) {
    const auto original = original_of.find(game);
    return original == original_of.end() ? game : original->second;
  };
  for (const auto& [id, game] : all_other_ids(sql)) {
    if (kept_for(game) != game) other_ids.add(id, kept_for(game));
  }
  change.note_supply_too();
  redirect_supply(sql, kept_for);
  delete_games(change, copies);
  return copies.size();
}

}  // namespace pitlog
