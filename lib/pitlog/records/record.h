// A checked game: its rules, tags, moves, comments and result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/lasting_id.h"
#include "pitlog/rules/position.h"

namespace pitlog {

/// A part that is not known is 0.
struct Date {
  int year = 0;
  int month = 0;
  int day = 0;
  friend bool operator==(const Date&, const Date&) = default;
};

struct Ply {
  Move move;
  Side side = Side::south;
  friend bool operator==(const Ply&, const Ply&) = default;
};

struct Tag {
  std::string name;
  std::string value;
  friend bool operator==(const Tag&, const Tag&) = default;
};

/// What is written after a ply. Ply 0 is before the first move.
struct Note {
  int ply = 0;
  std::string comment;
  std::string annotation;  ///< "!?", "$4" and side lines, as PGN writes them
  friend bool operator==(const Note&, const Note&) = default;
};

/// Empty text means that the record does not say.
struct Record {
  RuleSet rules;
  std::optional<Position> set_up;  ///< where the game starts, if the record names a position
  std::string event;
  std::string round;
  Date date;
  std::string south;
  std::string north;
  std::vector<Tag> tags;  ///< those with no member here
  std::vector<Ply> plies;
  std::vector<Note> notes;  ///< in order, at most one a ply
  Result result = Result::unfinished;
  std::optional<Score> score;
  std::string termination;
  bool played_out = false;  ///< the moves reach the end of the game
  LastingId pitlog_id = 0;  ///< if it is a stored game, or was exported as one

  [[nodiscard]] Position start() const { return set_up ? *set_up : Position(rules); }
  /// The position after the first `count` plies. Throws RulesError if one is not legal.
  [[nodiscard]] Position position_after(std::size_t count) const;
  /// The note of a ply, added if there is none.
  Note& note_at(int ply);

  friend bool operator==(const Record&, const Record&) = default;
};

}  // namespace pitlog
