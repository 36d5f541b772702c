#include "pitlog/identity/stored_logs.h"

#include <algorithm>
#include <cassert>
#include <unordered_map>

#include "pitlog/store/records.h"

namespace pitlog {

void StoredLog::visit(std::span<const std::size_t> positions, const Visitor& visitor) {
  constexpr std::size_t kGamesAtOnce = 1024;
  while (!positions.empty()) {
    const auto batch = positions.first(std::min(kGamesAtOnce, positions.size()));
    positions = positions.subspan(batch.size());
    std::vector<std::int64_t> wanted;
    for (const std::size_t position : batch) wanted.push_back(games[position]);
    const std::unordered_map<std::int64_t, Record> records = load_records(sql_, wanted);
    for (const std::size_t position : batch) {
      const auto found = records.find(games[position]);
      if (found == records.end()) continue;
      IncomingRecord each{position, {.number = static_cast<std::uint64_t>(games[position])}, found->second, ""};
      visitor(each);
    }
  }
}

StoredLogs::StoredLogs(const Connection& sql, const Aliases& aliases) : sql_(sql) {
  Outliner outliner(aliases);
  Outlines outlines;
  Statement owner = sql.query("SELECT source_id, id FROM game ORDER BY id");
  for_each_record(sql, {}, [&](const Record& game, std::int64_t number) {
    owner.step();
    assert(owner.integer(1) == number);
    outlines.keep_first(0);
    outliner.add(game, outlines);
    games_.push_back({number, owner.integer(0), outlines.records[0]});
    owned_[owner.integer(0)].push_back(number);
    for (const OtherReading& reading : outlines.other_readings) other_readings_.emplace(number, reading.fingerprint);
    return true;
  });
  SupplyReader reader(sql);
  for (const std::int64_t id : sql.numbers("SELECT id FROM supply WHERE source_id IS NULL")) {
    const SupplyRow& row = *reader.row(id);
    for (std::size_t i = 0; i < row.size(); ++i) {
      readings_.add(row.fingerprints[i], row.games[i]);
      other_readings_.emplace(row.games[i], row.fingerprints[i]);
    }
  }
}

const StoredLogs::Game* StoredLogs::find(std::int64_t number) const {
  const auto found = std::ranges::lower_bound(games_, number, {}, &Game::number);
  return found != games_.end() && found->number == number ? &*found : nullptr;
}

StoredLog StoredLogs::log_of(std::int64_t source) const {
  Supply supply = load_supply(sql_, source);
  if (const auto owned = owned_.find(source); owned != owned_.end()) {
    const IdSet listed = IdSet::of(supply.games);
    for (const std::int64_t number : owned->second) {
      if (!listed.contains(number)) supply.add(find(number)->outline.fingerprint, number);
    }
  }
  StoredLog log(sql_);
  log.source = SourceReader(sql_).find(source).value();
  log.source.id = kNoSource;
  log.source.games = 0;
  log.name = log.source.name();
  for (std::size_t i = 0; i < supply.size(); ++i) {
    const Game* game = find(supply.games[i]);
    // Nothing is left of a deleted game but its fingerprint.
    Outline outline = game != nullptr ? game->outline : outline_of(supply.fingerprints[i]);
    if (outline.fingerprint != supply.fingerprints[i]) log.outlines.other_readings.push_back({i, outline.fingerprint});
    outline.fingerprint = supply.fingerprints[i];
    log.outlines.add(outline, 0);
    const auto [first, end] = other_readings_.equal_range(supply.games[i]);
    for (auto reading = first; reading != end; ++reading) log.outlines.other_readings.push_back({i, reading->second});
  }
  log.games = std::move(supply.games);
  return log;
}

}  // namespace pitlog
