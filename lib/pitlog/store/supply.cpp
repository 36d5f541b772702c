#include "pitlog/store/supply.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <numeric>

#include "pitlog/store/id_ranges.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

static_assert(std::endian::native == std::endian::little, "fingerprints and numbers are stored low byte first");

// So many fingerprints fill two pages of the file.
constexpr std::size_t kRecordsInRow = 1016;
constexpr std::string_view kInsertRow = "INSERT INTO supply VALUES (NULL, nullif(?, 0), ?, ?, ?, ?)";

Blob blob_of(std::span<const std::int64_t> words) {
  return {{reinterpret_cast<const char*>(words.data()), words.size_bytes()}};
}

void read_words(std::string_view bytes, std::vector<std::int64_t>& words) {
  words.resize(bytes.size() / sizeof(std::int64_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(std::int64_t));
}

// Nothing if they count up, and so follow from the first.
std::optional<Blob> listed_games(std::span<const std::int64_t> games) {
  const auto breaks_run = [](std::int64_t game, std::int64_t next) { return next - 1 != game; };
  if (std::ranges::adjacent_find(games, breaks_run) == games.end()) return std::nullopt;
  return blob_of(games);
}

}  // namespace

SupplyReader::SupplyReader(const Connection& sql)
    : sql_(sql),
      by_id_(sql, "SELECT * FROM supply WHERE id = ?"),
      by_position_(sql, "SELECT * FROM supply WHERE source_id = ? AND position <= ? ORDER BY position DESC, id DESC") {}

const SupplyRow* SupplyReader::read(Statement& statement) {
  constexpr std::int64_t kBeyondAnyNumber = std::int64_t{1} << 62;
  if (!statement.step()) return nullptr;
  row_.id = statement.integer(0);
  row_.source = statement.integer(1);
  row_.position = static_cast<std::size_t>(statement.integer(2));
  read_words(statement.text(5), row_.fingerprints);
  if (statement.is_null(4)) {
    row_.games.resize(row_.fingerprints.size());
    std::iota(row_.games.begin(), row_.games.end(), std::min(statement.integer(3), kBeyondAnyNumber));
  } else {
    read_words(statement.text(4), row_.games);
  }
  statement.reset();
  const auto is_number = [](std::int64_t game) { return game > 0 && game < kBeyondAnyNumber; };
  if (row_.size() == 0 || row_.games.size() != row_.size() || !std::ranges::all_of(row_.games, is_number)) {
    sql_.fail_on_damage(say("row {0} of the table supply is impossible", row_.id));
  }
  return &row_;
}

const SupplyRow* SupplyReader::row(std::int64_t id) { return read(by_id_.with(id)); }

const SupplyRow* SupplyReader::row_at(std::int64_t source, std::size_t position) {
  const SupplyRow* found = read(by_position_.with(source, position));
  return found != nullptr && position - found->position < found->size() ? found : nullptr;
}

Supply load_supply(const Connection& sql, std::int64_t source, std::size_t begin, std::size_t end) {
  Supply supply;
  SupplyReader reader(sql);
  for (std::size_t position = begin; position < end;) {
    const SupplyRow* row = reader.row_at(source, position);
    if (row == nullptr) break;
    for (; position < std::min(end, row->position + row->size()); ++position) {
      supply.add(row->fingerprints[position - row->position], row->games[position - row->position]);
    }
  }
  return supply;
}

std::vector<std::int64_t> supply_rows_between(const Connection& sql, std::int64_t first, std::int64_t last) {
  return sql.numbers("SELECT id FROM supply WHERE games NOT NULL OR first_game BETWEEN ? AND ?",
                     first - static_cast<std::int64_t>(kRecordsInRow), last);
}

void write_supply(const Connection& sql, std::int64_t source, std::size_t position, std::span<const Outline> records,
                  std::span<const std::int64_t> games) {
  assert(records.size() == games.size());
  Statement insert(sql, kInsertRow);
  std::vector<Fingerprint> fingerprints;
  for (std::size_t first = 0; first < records.size(); first += kRecordsInRow) {
    const std::size_t count = std::min(kRecordsInRow, records.size() - first);
    fingerprints.clear();
    for (const Outline& record : records.subspan(first, count)) fingerprints.push_back(record.fingerprint);
    insert.with(source, position + first, games[first], listed_games(games.subspan(first, count)),
                blob_of(fingerprints));
    insert.run();
  }
}

void note_readings(const Connection& sql, const Supply& readings) {
  std::vector<Outline> records;
  records.reserve(readings.size());
  for (const Fingerprint fingerprint : readings.fingerprints) records.push_back({.fingerprint = fingerprint});
  write_supply(sql, kNoSource, 0, records, readings.games);
}

void redirect_supply(const Connection& sql, const std::function<std::int64_t(std::int64_t)>& replacement) {
  SupplyReader reader(sql);
  Statement update(sql, "UPDATE supply SET first_game = ?, games = ? WHERE id = ?");
  for (const std::int64_t id : sql.numbers("SELECT id FROM supply")) {
    const SupplyRow& row = *reader.row(id);
    std::vector<std::int64_t> games = row.games;
    for (std::int64_t& game : games) game = replacement(game);
    if (games != row.games) update.with(games[0], listed_games(games), id).run();
  }
}

IdSet stored_among(const Connection& sql, std::span<const std::int64_t> games) {
  IdSet stored;
  Statement row(sql, "SELECT id FROM game WHERE id BETWEEN ? AND ?");
  const IdRanges wanted = IdRanges::of(games);
  for (const IdRange range : wanted.ranges()) {
    for (row.with(range.first, range.last); row.step();) stored.insert(row.integer(0));
  }
  return stored;
}

}  // namespace pitlog
