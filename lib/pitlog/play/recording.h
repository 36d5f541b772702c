// Stores games as they are played.
#pragma once

#include "pitlog/play/standings.h"
#include "pitlog/store/database.h"
#include "pitlog/store/recordings.h"
#include "pitlog/support/output.h"

namespace pitlog {

/// The settings that are left to chance or to the calendar, settled now, so that a resumed match is the same match.
std::vector<Tag> settle_chances();

class ChangedMeanwhile : public Error {
 public:
  using Error::Error;
};

/// The one game of a recording with a person in it. The arguments must outlive it.
class PersonsGame {
 public:
  PersonsGame(Database& database, Recording& recording, const Plan& plan);
  /// Takes a stored game into a new recording, when it is first saved.
  PersonsGame(Database& database, Recording& recording, std::int64_t id);

  /// 0 until it is saved.
  [[nodiscard]] std::int64_t id() const { return id_; }
  /// As it is stored, or else as it begins.
  [[nodiscard]] const Record& record() const { return stored_ ? *stored_ : start_; }
  /// Commits a later state. Throws ChangedMeanwhile if the stored one is no longer `record()`.
  void save(const Record& now);
  /// Deletes it, and throws likewise.
  void discard();

 private:
  void refuse_if_changed() const;

  Database& database_;
  Recording& recording_;
  std::int64_t id_ = 0;
  Record start_;
  std::optional<Record> stored_;
};

/// A person's game, each move committed before it is shown. Returns its id, or 0 if there was nothing to store.
std::int64_t record_dialogue(Database& database, Recording& recording, const Plan& plan, BotLog& log,
                             const Style& style, Output& out);

/// Plays the games of the plan that are not stored yet. Whatever stops it, the finished games are stored first.
void record_match(Database& database, Recording& recording, const Plan& plan, BotLog& log, int threads,
                  Standings& standings);

struct EnteredGames {
  std::int64_t first;
  bool are_new;  ///< if not, nothing was stored, and `first` is the game that an import would take it for
};
/// Games that were played elsewhere, or are paired. With `are_others` they are stored whatever they resemble.
EnteredGames enter_games(Database& database, const std::string& command, const std::vector<Record>& games,
                         bool are_others);

}  // namespace pitlog
