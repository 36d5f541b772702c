// The stored logs that have some of an incoming log's records, read only as far as they are looked at.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "pitlog/identity/incoming.h"

namespace pitlog {

/// Equal records of the incoming log are of one kind, which is the position of the first of them.
using Kind = std::uint32_t;
constexpr Kind kNoKind = UINT32_MAX;

class Kinds {
 public:
  explicit Kinds(const Outlines& outlines);

  /// That of the records which have this fingerprint, or this other reading.
  [[nodiscard]] Kind find(Fingerprint fingerprint) const { return kind_in(slots_[slot_of(fingerprint)]); }
  [[nodiscard]] Kind at(std::size_t position) const { return kinds_[position]; }
  /// The position of the next record of the same kind, or kNoKind.
  [[nodiscard]] std::uint32_t next(std::size_t position) const { return next_[position]; }

 private:
  [[nodiscard]] std::size_t slot_of(Fingerprint fingerprint) const;
  [[nodiscard]] Kind kind_in(std::uint32_t slot) const;

  const Outlines& outlines_;
  // A hash table with linear probing. A slot has a kind, or the log's size and the index of another reading.
  std::vector<std::uint32_t> slots_;
  std::vector<Kind> kinds_;
  std::vector<std::uint32_t> next_;
};

/// A record of a stored log.
struct Entry {
  Kind kind = kNoKind;  ///< if the incoming log has it too
  std::int64_t game = kNoGame;
};

struct KnownLog {
  struct Row {
    std::vector<Kind> kinds;
    std::vector<std::int64_t> games;
  };

  Source source;
  std::map<std::size_t, Row> rows;  ///< those that have been read, by their first positions

  /// `visit` gets the position of each entry that has been read, and the entry.
  template <class Visit>
  void for_each_entry(Visit visit) const {
    for (const auto& [first, row] : rows) {
      for (std::size_t i = 0; i < row.kinds.size(); ++i) visit(first + i, Entry{row.kinds[i], row.games[i]});
    }
  }
};

class KnownLogs {
 public:
  /// Only the sources before `end` are known.
  KnownLogs(const Connection& sql, const Outlines& outlines, std::int64_t end);

  const Kinds kinds;
  std::map<std::int64_t, KnownLog> logs;  ///< by source
  std::vector<Entry> loose_entries;       ///< what games have said outside any log, or since its last record was cut

  /// Null if there is no such source.
  KnownLog* open(std::int64_t source);
  /// One with no game past the end.
  Entry entry_at(KnownLog& log, std::size_t position);
  void read_whole(KnownLog& log);
  /// Reads the rows, of any log, that have the incoming log's records.
  void read_shared_rows();

 private:
  [[nodiscard]] KnownLog::Row row_from(const SupplyRow& row) const;

  const Connection& sql_;
  const Outlines& outlines_;
  std::int64_t end_;
  SourceReader sources_;
  SupplyReader supply_;
};

}  // namespace pitlog
