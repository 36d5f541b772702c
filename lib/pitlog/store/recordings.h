// What `record` has begun and not finished: a person's game, or a match.
#pragma once

#include <optional>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

struct Recording {
  std::int64_t source = 0;  ///< 0 until it is stored
  std::vector<Tag> settings;
};

/// The latest, or the one that `game` belongs to.
std::optional<Recording> find_recording(const Connection& sql, std::optional<std::int64_t> game);

/// The latest first.
std::vector<Recording> all_recordings(const Connection& sql);

/// Within a transaction: makes sure that it is stored, as one that can be resumed or as finished.
void save_recording(const Connection& sql, Recording& recording, bool finished);

void save_settings(const Connection& sql, const Recording& recording);

/// The id and the result of each of its games.
struct RecordedGame {
  std::int64_t id;
  Result result;
};
std::vector<RecordedGame> games_of(const Connection& sql, const Recording& recording);

}  // namespace pitlog
