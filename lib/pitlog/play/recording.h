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

struct EnteredGame {
  std::int64_t id;
  bool is_new;  ///< if not, nothing was stored, and `id` is the game that an import would take it for
};
/// A game that was played elsewhere. With `is_another` it is stored whatever it resembles.
EnteredGame enter_game(Database& database, const std::string& command, const Record& game, bool is_another);

}  // namespace pitlog
