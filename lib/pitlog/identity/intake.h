// The one way in for games that may be stored already. Every door plans a log here, and has the plan carried out.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "pitlog/identity/account.h"
#include "pitlog/identity/intent.h"
#include "pitlog/store/game_writer.h"

namespace pitlog {

struct ImportPlan : Matches {
  std::set<std::string> silent_parts;  ///< in which a record may differ from its game, and be no edit

  [[nodiscard]] bool is_all_new() const;
};

class Intake {
 public:
  struct Options {
    /// The games are only to be asked about, or written out again. They get no ids, and their logs are not remembered.
    bool is_scratch = false;
    /// A log that is known already is not remembered under its own path too.
    bool is_second_hand = false;
    /// With that, a log does not get a path that a source before this one has: it may be another machine's file.
    std::int64_t first_own_source = 0;
    /// The records do not tell themselves from those of another database that begins the same way.
    bool has_random_ids = false;
    std::optional<int> index_threads = {};  ///< if set, long runs of games are indexed as they are stored
  };

  Intake(Change& change, Intent intent, Options options);

  [[nodiscard]] const Aliases& aliases() const { return aliases_; }

  /// Changes nothing.
  [[nodiscard]] ImportPlan plan(IncomingLog& log, const Bearings& bearings = {}) const;
  /// Leaves each record's game in the plan. If the account has a question, the change must not be committed.
  LogAccount carry_out(IncomingLog& log, ImportPlan& plan);
  /// Instead, for a log that is all new and has been appended already, from `first_game` on.
  LogAccount adopt(IncomingLog& log, ImportPlan& plan, std::int64_t first_game);

 private:
  void revise(IncomingLog& log, ImportPlan& plan, LogAccount& account);
  void restore(IncomingLog& log, const ImportPlan& plan, ImportCounts& counts);
  void append(IncomingLog& log, ImportPlan& plan, ImportCounts& counts);
  std::optional<std::int64_t> equal_game(Record game, std::int64_t number);
  void choose_source(IncomingLog& log, const ImportPlan& plan, bool has_changed) const;
  void give_lasting_ids(const IncomingLog& log, const ImportPlan& plan, std::int64_t first_game) const;
  void remember(IncomingLog& log, const ImportPlan& plan, std::size_t first_position) const;

  Change& change_;
  const Connection& sql_;
  Intent intent_;
  Options options_;
  Aliases aliases_;
  Fingerprinter fingerprinter_;
  std::optional<std::unordered_map<Fingerprint, std::int64_t>> games_for_unique_;  // by Fingerprinter::of_game
};

}  // namespace pitlog
