// Finds the rows of the table supply that have a fingerprint, in a time that hardly grows with the database.
#pragma once

#include <span>
#include <vector>

#include "pitlog/records/fingerprint.h"
#include "pitlog/store/sqlite.h"

namespace pitlog::supply_index {

/// The ids of rows, rising. A few have none of the fingerprints. Of the rows with one that is in very many, as a bot's
/// favourite game is, only the first and the latest are sure to be among them.
std::vector<std::int64_t> rows_with(const Connection& sql, std::span<const Fingerprint> fingerprints);

/// Within a transaction. Rows that it has not seen are always returned, so it affects only the speed.
void update(const Connection& sql);

/// Within a transaction, before the rows from `first_row` on are removed.
void discard_from(const Connection& sql, std::int64_t first_row);
void discard(const Connection& sql);

/// Whether it is what the rows give.
bool is_sound(const Connection& sql);

}  // namespace pitlog::supply_index
