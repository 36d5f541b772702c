// What makes two games the same game. Databases store digests of this, so it is part of their format.
#pragma once

#include <string>

#include "pitlog/games/rule_set_map.h"
#include "pitlog/records/record.h"
#include "pitlog/support/digest.h"

namespace pitlog {

/// 64 bits of the digest of all that a game holds. It is signed, so that SQLite sorts it as we do.
using Fingerprint = std::int64_t;
constexpr Fingerprint fingerprint_in(const Digest& digest) { return static_cast<Fingerprint>(digest.low); }

/// As much of a record as it takes to tell whether it is known.
struct Outline {
  Fingerprint fingerprint = 0;
  /// A hash of its rules, start and moves. For a bare result it is of its date, players and outcome instead.
  std::uint32_t play : 31 = 0;
  std::uint32_t has_moves : 1 = 0;
  /// A hash of its two players, either way round, and its day and time. 0 if it lacks a player, or both of those.
  std::uint32_t occasion : 31 = 0;
  std::uint32_t has_time : 1 = 0;
};

/// For a game of which nothing else is known. It is taken to be unlike any other.
constexpr Outline outline_of(Fingerprint fingerprint) {
  return {.fingerprint = fingerprint, .play = static_cast<std::uint32_t>(fingerprint) >> 1, .has_moves = 1};
}

/// Keeps a buffer between games.
class Fingerprinter {
 public:
  /// The rules, the start, the tags in any order, and the moves.
  Digest of_game(const Record& record);
  /// `game`, which is of_game(record), and the comments.
  Digest with_notes(const Digest& game, const Record& record);
  /// All that a game holds.
  Digest of_all(const Record& record) { return with_notes(of_game(record), record); }
  Fingerprint fingerprint(const Record& record) { return fingerprint_in(of_all(record)); }
  /// `whole` becomes of_all(record).
  Outline outline(const Record& record, Digest* whole = nullptr);

 private:
  void start(std::size_t room);
  void add(std::string_view text);
  void add(int number);
  Digest finish();
  const std::string& name_of(const RuleSet& rules);

  std::string bytes_;
  char* next_ = nullptr;
  RuleSetMap<std::string> names_;
};

}  // namespace pitlog
