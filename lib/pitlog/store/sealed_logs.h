// Logs that are known only by a digest of their first records, and not by what each record said.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "pitlog/store/sqlite.h"
#include "pitlog/support/digest.h"

namespace pitlog {

/// So many first records of a log have all been imported, as this source.
struct Seal {
  std::int64_t source;
  std::size_t records;
};

/// Is shown the records of one log, and finds the longest seal that they bear.
class SealFinder {
 public:
  explicit SealFinder(const Connection& sql);

  /// The next record's Fingerprinter::of_all.
  void add(const Digest& record);
  [[nodiscard]] const std::optional<Seal>& found() const { return found_; }

 private:
  std::map<std::string, std::int64_t> sources_;  // by digest
  std::set<std::size_t> lengths_;
  std::size_t records_ = 0;
  Digest sequence_;
  std::optional<Seal> found_;
};

/// Once another source has what the log said.
void remove_seals(const Connection& sql, std::int64_t source);
/// Gives our `source` those of `their_source`.
void copy_seals(const Connection& sql, std::int64_t source, const Connection& other, std::int64_t their_source);

}  // namespace pitlog
