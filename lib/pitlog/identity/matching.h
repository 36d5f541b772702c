// Says which stored game each record of a log is, by the rule that docs/importing.md states. Nothing is changed here.
//
//   1. A record with a known id is that game.
//   2. A record that tells its occasion is a game that has said the same.
//   3. Any other could be equal to a game by chance, and is that game only on the evidence of its log.
//
// No two records of a log are one game, unless they have one id. edits.h takes up the records that are left.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "pitlog/identity/incoming.h"

namespace pitlog {

/// A position in a source's supply.
struct Cursor {
  std::int64_t source;
  std::size_t position;
};

/// What is settled before a log is matched. For a whole file, nothing is.
struct Bearings {
  std::vector<std::int64_t> games{};        ///< for each record, its game or kNoGame; or empty
  IdSet taken{};                            ///< the games that no other record can be
  std::int64_t end_of_sources = INT64_MAX;  ///< this source and later ones are not looked at,
  std::int64_t last_game = INT64_MAX;       ///< nor are the games after this one counted

  // For a stream.
  bool is_open = false;               ///< more records may come
  std::size_t records_before = 0;     ///< in its earlier batches
  std::optional<Cursor> following{};  ///< where those left off in a known log
  std::set<std::int64_t> versions{};  ///< the sources that they showed it to be a version of
};

/// A known log with which the incoming one has much in common.
struct Relative {
  Source source;
  std::size_t shared = 0;
  std::size_t first_shared = 0;  ///< its positions
  std::size_t last_shared = 0;
  bool is_at_path = false;  ///< it is what the log's path last held
};

/// A record that is a stored game, but may say something else.
struct Pair {
  enum Reason { same_id, close, completion, sealed, played };

  std::size_t position;
  std::int64_t game;
  Reason reason;
};

struct Matches {
  std::vector<std::int64_t> games;  ///< for each record; kNoGame for one that matches none
  std::vector<bool> is_known;       ///< its game has said just this before
  std::vector<Pair> pairs;
  /// A record with the id and the words of an earlier one, and that one. It has no game here.
  std::vector<std::pair<std::size_t, std::size_t>> repeated_ids;

  std::optional<Source> previous;  ///< what the log's path last held
  std::optional<Source> begun_by;  ///< a log that is all of this one's start, but perhaps for its cut last record
  std::vector<Relative> versions;  ///< the logs that this is a copy, a part or a version of
  std::vector<Relative> others;    ///< those that share less
  std::optional<Relative> doubt;   ///< one of which that cannot be told. Its games are in `games`

  std::size_t decided = 0;  ///< of an open stream, the records that later ones cannot change the reading of
  std::optional<Cursor> following;
};

/// What the user has said of a log that could be read either way.
enum class Leaning { none, same_log, other_log };

/// An id that a record cannot keep, since another of the log has it, is taken from it.
Matches match_log(const Connection& sql, IncomingLog& log, const Bearings& bearings, Leaning leaning);

}  // namespace pitlog
