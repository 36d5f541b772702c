// Takes a log in batches as it comes, each in a change of its own.
#pragma once

#include "pitlog/identity/intake.h"

namespace pitlog {

class GameStream {
 public:
  /// `name` is for messages.
  GameStream(std::string name, Intent intent);

  /// It takes them over. `tail` is that of the last.
  void add(std::span<IncomingRecord> records, const std::optional<Tail>& tail);
  [[nodiscard]] std::size_t waiting() const { return log_.records.size(); }

  /// Stores the records that wait, but for a few at the end that may yet turn out to be stored games. If the account
  /// has a question, the change must not be committed.
  LogAccount store(Change& change, bool is_last_call);

 private:
  void find_own_source(const Connection& sql);
  void note_batch(const ImportPlan& plan);

  Intent intent_;
  HeldLog log_;
  Bearings bearings_;
  RepeatCounter repeats_;
  std::size_t counted_ = 0;  // of the records that wait, by `repeats_`
  std::optional<std::int64_t> first_own_change_;
  std::optional<Source> previous_;  // what its path held before
};

}  // namespace pitlog
