// A file, a pipe or an upload as an incoming log. Its records are read again when they are wanted.
#pragma once

#include <memory>

#include "pitlog/identity/incoming.h"
#include "pitlog/identity/intent.h"
#include "pitlog/records/log.h"
#include "pitlog/store/rows.h"

namespace pitlog {

/// Nothing if the record is plainly whole. `record` is a part of the text `piece`.
std::optional<Tail> tail_of(std::string_view record, std::string_view piece);

/// Reads a log, and gives its valid records in order, those of one piece at a time. `take` returns false to stop.
using TakeRecords = std::function<bool(std::span<IncomingRecord>, const Delivery&, const std::optional<Tail>&)>;
LogSummary read_records(Log& log, const TakeRecords& take, const Report& report);

class LogFile final : public IncomingLog {
 public:
  /// With `upload`, those bytes are the log, and no file is looked for. Throws Error if it cannot be opened.
  LogFile(std::string its_name, const ReadOptions& options, const std::string* upload);

  [[nodiscard]] Log& log() { return log_; }

  /// The first reading, which makes the outlines. `take` gets the rows of each piece, once `outlines` has them too.
  LogSummary read(const Connection& sql, const Aliases& aliases, const Intent& intent,
                  const std::function<void(const Rows&)>& take, const Report& report);
  /// Throws Error if the file has changed since.
  void visit(std::span<const std::size_t> positions, const Visitor& visitor) override;

 private:
  Log log_;
};

}  // namespace pitlog
