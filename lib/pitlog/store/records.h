// Stored games as Records. Each goes through the same checker as a game from a file, since rows can be edited by hand.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "pitlog/records/log.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

/// Gets a game and its id, and returns false to stop.
using VisitRecord = std::function<bool(Record&, std::int64_t)>;

/// Throws DamagedDatabase at a game that is not valid.
void for_each_record(const Connection& sql, const Filter& filter, const VisitRecord& visit);

/// Each gets a slot below `slot_count(thread_count(0))`, which no other thread has meanwhile.
struct RecordSteps {
  std::function<void(Record&, std::int64_t id, std::size_t slot)> work;  ///< any thread, for each game of a run
  std::function<void(std::size_t slot)> deliver;                         ///< the calling thread, for each run in order
};

/// The same on all cores. A step that uses `sql` must hold `guard`.
void for_each_record_in_parallel(const Connection& sql, std::mutex& guard, const Filter& filter,
                                 const RecordSteps& steps);

/// Reports the games that are not valid, and warnings, and goes on. Returns the number of games.
std::uint64_t check_records(const Connection& sql, const Filter& filter, const VisitRecord& visit,
                            const Report& report);

std::optional<Record> load_record(const Connection& sql, std::int64_t id);
/// By number. Deleted ones are left out.
std::unordered_map<std::int64_t, Record> load_records(const Connection& sql, std::span<const std::int64_t> games);

/// The game as `edit` leaves it, unless it is then not valid. `edit` is also told whether the game was played out.
/// Throws Error if there is no such game.
std::optional<Record> load_edited(const Connection& sql, std::int64_t id, const Report& report,
                                  const std::function<void(RawRecord&, bool)>& edit);

}  // namespace pitlog
