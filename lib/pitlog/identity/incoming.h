// Records on their way into a database, by whichever door: a file, a stream, a form or another database.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pitlog/store/aliases.h"
#include "pitlog/store/sealed_logs.h"
#include "pitlog/store/sources.h"

namespace pitlog {

/// Where a record is, as its users would say it: "row 14" for one on a line of its own, or else "game 14".
struct Place {
  bool is_row = false;
  std::uint64_t number = 0;
};

/// A fingerprint by which a record is known besides its own: with its players' other names, or without grades.
struct OtherReading {
  std::size_t position;
  Fingerprint fingerprint;
};

/// All that is kept in memory of a log's valid records. A position counts them from 0.
struct Outlines {
  std::vector<Outline> records;
  std::vector<OtherReading> other_readings;
  std::vector<LastingId> ids;  ///< as far as the last record that has one

  [[nodiscard]] std::size_t size() const { return records.size(); }
  [[nodiscard]] LastingId id(std::size_t position) const { return position < ids.size() ? ids[position] : 0; }
  void add(const Outline& record, LastingId id);
  void append(const Outlines& more);
  void keep_first(std::size_t count);
};

/// For one thread.
class Outliner {
 public:
  explicit Outliner(const Aliases& aliases) : aliases_(aliases) {}
  /// Returns the record's Fingerprinter::of_all.
  Digest add(const Record& record, Outlines& outlines);

 private:
  void add_spellings(const Record& record, Outlines& outlines);

  const Aliases& aliases_;
  Fingerprinter fingerprinter_;
  Record respelled_;
};

struct IncomingRecord {
  std::size_t position;
  Place place;
  Record record;
  std::string text;  ///< empty if it was not read from any
};

class IncomingLog {
 public:
  virtual ~IncomingLog() = default;

  std::string name;  ///< for messages
  Source source;     ///< as it would be saved
  Outlines outlines;
  std::optional<Seal> seal;

  using Visitor = std::function<void(IncomingRecord&)>;
  /// Fetches the records at `positions`, which rise. One that is known only as deleted is passed over.
  virtual void visit(std::span<const std::size_t> positions, const Visitor& visitor) = 0;
};

/// A log that is all in memory.
class HeldLog final : public IncomingLog {
 public:
  std::vector<IncomingRecord> records;

  /// Makes the outlines, and gives the records their positions.
  void outline(const Aliases& aliases);
  void visit(std::span<const std::size_t> positions, const Visitor& visitor) override;
};

}  // namespace pitlog
