#include "pitlog/identity/paired_games.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "pitlog/store/records.h"

namespace pitlog {
namespace {

using BoardOfRound = std::array<std::string, 4>;  // the event, the round, South and North
using Round = std::pair<std::string, std::string>;

BoardOfRound board_of_round(const Record& game) { return {game.event, game.round, game.south, game.north}; }

bool is_pairing(const Record& game) {
  const bool is_blank = game.plies.empty() && game.result == Result::unfinished && game.termination.empty();
  return is_blank && !game.round.empty() && !game.south.empty() && !game.north.empty();
}

std::map<BoardOfRound, std::int64_t> stored_pairings(const Connection& sql, std::int64_t last_game) {
  const std::vector<std::int64_t> ids =
      sql.numbers("SELECT id FROM game WHERE result = 0 AND moves = '' AND round NOT NULL AND id <= ?", last_game);
  std::map<BoardOfRound, std::int64_t> pairings;
  for (const auto& [id, game] : load_records(sql, ids)) {
    if (is_pairing(game)) pairings.emplace(board_of_round(game), id);
  }
  return pairings;
}

class PairingMatcher {
 public:
  PairingMatcher(const Connection& sql, const Bearings& bearings, Matches& matches)
      : sql_(sql),
        bearings_(bearings),
        matches_(matches),
        pairings_(stored_pairings(sql, bearings.last_game)),
        matched_(IdSet::of(matches.games)) {}

  // Reading every record again is worth it only while a pairing waits.
  [[nodiscard]] bool may_match(const Outline& record) const { return !record.has_moves || !pairings_.empty(); }

  void take(std::size_t position, const Record& record) {
    if (record.round.empty()) return;
    const auto pairing = pairings_.find(board_of_round(record));
    const bool completes = pairing != pairings_.end() && !is_pairing(record) && claim(position, pairing->second);
    if (completes) matches_.pairs.push_back({position, pairing->second, Pair::played});
    if (completes || is_pairing(record)) rounds_.emplace(record.event, record.round);
    if (!completes && record.plies.empty())
      bare_records_.emplace(board_of_round(record), std::pair(position, record.result));
  }

  // A round's sheet also has its byes, and rows whose results were entered elsewhere or earlier.
  void match_the_rest_of_the_sheets() {
    for (const auto& [event, round] : rounds_) {
      Statement row = sql_.query(
          "SELECT id, south, north, result FROM games WHERE round = ? AND coalesce(event, '') = ? AND id <= ?", round,
          event, bearings_.last_game);
      while (row.step()) {
        const auto record = bare_records_.find({event, round, std::string(row.text(1)), std::string(row.text(2))});
        if (record == bare_records_.end()) continue;
        const auto [position, result] = record->second;
        if (result == Result::unfinished || to_string(result) == row.text(3)) claim(position, row.integer(0));
      }
    }
  }

 private:
  // A log that has a stored round's game is no longer in doubt.
  bool claim(std::size_t position, std::int64_t game) {
    if (matches_.games[position] != kNoGame || bearings_.taken.contains(game) || !matched_.insert(game)) return false;
    matches_.games[position] = game;
    matches_.doubt.reset();
    return true;
  }

  const Connection& sql_;
  const Bearings& bearings_;
  Matches& matches_;
  std::map<BoardOfRound, std::int64_t> pairings_;
  IdSet matched_;
  std::set<Round> rounds_;  // in which the log has a pairing, or completes one
  std::map<BoardOfRound, std::pair<std::size_t, Result>> bare_records_;
};

}  // namespace

void match_pairings(const Connection& sql, const Aliases& aliases, IncomingLog& log, const Bearings& bearings,
                    Matches& matches) {
  if (!sql.number("SELECT 1 FROM game WHERE id <= ?", bearings.last_game)) return;
  PairingMatcher matcher(sql, bearings, matches);
  std::vector<bool> is_repeat(matches.games.size());
  for (const auto& [position, first] : matches.repeated_ids) is_repeat[position] = true;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < matches.games.size(); ++i) {
    if (matches.games[i] == kNoGame && !is_repeat[i] && matcher.may_match(log.outlines.records[i]))
      positions.push_back(i);
  }
  if (positions.empty()) return;
  log.visit(positions, [&](IncomingRecord& each) {
    aliases.apply(each.record);
    matcher.take(each.position, each.record);
  });
  matcher.match_the_rest_of_the_sheets();
}

std::int64_t pairing_for(const Connection& sql, const Record& game) {
  const std::map<BoardOfRound, std::int64_t> pairings = stored_pairings(sql, INT64_MAX);
  const auto found = pairings.find(board_of_round(game));
  return found == pairings.end() ? kNoGame : found->second;
}

}  // namespace pitlog
