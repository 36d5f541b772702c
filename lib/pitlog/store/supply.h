// What each source said, in its order, and what else games have said. None of it is forgotten when a game is corrected
// or deleted, and so an old copy of the game is still known.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "pitlog/records/fingerprint.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/support/id_set.h"

namespace pitlog {

/// In place of a game's number.
constexpr std::int64_t kNoGame = 0;
/// In place of a source's id, for what a game has said outside any log.
constexpr std::int64_t kNoSource = 0;

/// Records in order. The two lists are equally long.
struct Supply {
  std::vector<Fingerprint> fingerprints;
  std::vector<std::int64_t> games;  ///< what each is stored as, or was until it was deleted

  [[nodiscard]] std::size_t size() const { return fingerprints.size(); }
  void add(Fingerprint fingerprint, std::int64_t game) {
    fingerprints.push_back(fingerprint);
    games.push_back(game);
  }
};

/// A part of a source's supply, as the table holds it.
struct SupplyRow : Supply {
  std::int64_t id = 0;
  std::int64_t source = kNoSource;
  std::size_t position = 0;  ///< of its first record
};

/// What it returns lasts until its next call, and is null if there is no such row.
class SupplyReader {
 public:
  explicit SupplyReader(const Connection& sql);

  const SupplyRow* row(std::int64_t id);
  /// The one that has this position of a source.
  const SupplyRow* row_at(std::int64_t source, std::size_t position);

 private:
  const SupplyRow* read(Statement& statement);

  const Connection& sql_;
  Statement by_id_;
  Statement by_position_;
  SupplyRow row_;
};

/// All of it, or the records at the positions from `begin` up to `end`.
Supply load_supply(const Connection& sql, std::int64_t source, std::size_t begin = 0, std::size_t end = SIZE_MAX);

/// The ids of the rows that may name a game from `first` to `last`.
std::vector<std::int64_t> supply_rows_between(const Connection& sql, std::int64_t first, std::int64_t last);

/// Adds rows for records of a source from `position` on. sources.h has the whole of extending a source.
void write_supply(const Connection& sql, std::int64_t source, std::size_t position, std::span<const Outline> records,
                  std::span<const std::int64_t> games);
/// Remembers that games have said this.
void note_readings(const Connection& sql, const Supply& readings);
/// Wherever a game is named, names what `replacement` gives for it.
void redirect_supply(const Connection& sql, const std::function<std::int64_t(std::int64_t)>& replacement);

/// Those of `games` that are not deleted.
IdSet stored_among(const Connection& sql, std::span<const std::int64_t> games);

}  // namespace pitlog
