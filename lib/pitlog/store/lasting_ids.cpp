#include "pitlog/store/lasting_ids.h"

#include <random>

#include "pitlog/store/supply.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::string_view kInsertRun = "INSERT INTO id_run VALUES (?, ?, ?)";

}  // namespace

LastingIds::LastingIds(const Connection& sql)
    : sql_(sql),
      by_game_(sql, "SELECT last_game, last_id, games FROM id_run WHERE last_game >= ? ORDER BY last_game"),
      by_id_(sql, "SELECT last_game, last_id, games FROM id_run WHERE last_id >= ? ORDER BY last_id"),
      by_other_id_(sql, "SELECT game_id FROM other_id WHERE id = ?"),
      has_other_ids_(sql.number("SELECT 1 FROM other_id").has_value()) {}

void LastingIds::load(Statement& row) {
  if (!row.step()) return;
  const Run run{row.integer(0), row.integer(1), row.integer(2)};
  row.reset();
  if (run.games < 1 || run.games > run.last_id || run.last_id >= kLastingIdLimit || run.last_game < 1) {
    sql_.fail_on_damage(say("the id of game {0} is impossible", run.last_game));
  }
  run_ = run;
}

LastingId LastingIds::of(std::int64_t game) {
  if (!run_.has_game(game)) load(by_game_.with(game));
  return run_.has_game(game) ? run_.last_id - (run_.last_game - game) : 0;
}

std::optional<std::int64_t> LastingIds::game_with(LastingId id) {
  if (has_other_ids_ && by_other_id_.with(id).step()) {
    const std::int64_t game = by_other_id_.integer(0);
    by_other_id_.reset();
    return game;
  }
  if (!run_.has_id(id)) load(by_id_.with(id));
  return run_.has_id(id) ? std::optional(run_.last_game - (run_.last_id - id)) : std::nullopt;
}

std::vector<std::pair<LastingId, std::int64_t>> all_ids(const Connection& sql) {
  std::vector<std::pair<LastingId, std::int64_t>> ids;
  LastingIds own(sql);
  const auto add = [&](std::int64_t game) {
    if (const LastingId id = own.of(game)) ids.emplace_back(id, game);
  };
  // A deleted game is of interest only if it has said something.
  IdSet seen;
  for (const std::int64_t game : sql.numbers("SELECT id FROM game")) {
    seen.insert(game);
    add(game);
  }
  SupplyReader supply(sql);
  for (const std::int64_t row : sql.numbers("SELECT id FROM supply")) {
    for (const std::int64_t game : supply.row(row)->games) {
      if (seen.insert(game)) add(game);
    }
  }
  for (const auto& other : all_other_ids(sql)) ids.push_back(other);
  return ids;
}

std::vector<std::pair<LastingId, std::int64_t>> all_other_ids(const Connection& sql) {
  std::vector<std::pair<LastingId, std::int64_t>> ids;
  for (Statement row = sql.query("SELECT id, game_id FROM other_id"); row.step();) {
    ids.emplace_back(row.integer(0), row.integer(1));
  }
  return ids;
}

LastingId unused_ids(const Connection& sql, Digest seed, std::size_t count) {
  for (;; seed = seed.then(seed)) {
    const auto first = static_cast<LastingId>(1 + seed.low % (kLastingIdLimit - 1 - count));
    const auto next_used =
        sql.number("SELECT last_id - games + 1 FROM id_run WHERE last_id >= ? ORDER BY last_id", first);
    if (!next_used || *next_used >= first + static_cast<LastingId>(count)) return first;
  }
}

Digest random_seed() {
  std::random_device device;
  std::uniform_int_distribution<std::uint64_t> word;
  return {word(device), word(device)};
}

void give_ids(const Connection& sql, std::int64_t first_game, std::span<const LastingId> ids) {
  Statement insert(sql, kInsertRun);
  for (std::size_t first = 0; first < ids.size();) {
    std::size_t last = first;
    if (ids[first] != 0) {
      while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1) ++last;
      insert.with(first_game + static_cast<std::int64_t>(last), ids[last], last - first + 1).run();
    }
    first = last + 1;
  }
}

void give_random_ids(const Connection& sql, std::int64_t first_game, std::size_t count) {
  if (count == 0) return;
  const auto further = static_cast<std::int64_t>(count) - 1;
  sql.run(kInsertRun, first_game + further, unused_ids(sql, random_seed(), count) + further, count);
}

}  // namespace pitlog
