// Finds the sources that a log may be related to, where single fingerprints cannot: bots play a game in too many logs,
// and an edit changes the fingerprint. A signature is a hash of one of these:
//
//   start    a source's first three records
//   whole    all its records, in any order
//   window   eight records in a row
//   play     the moves of one record, whatever its tags
//
// It only suggests a source, which is then compared.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "pitlog/records/fingerprint.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

constexpr std::size_t kWindow = 8;
/// So many of a source's first records have their plays as signatures, and one in so many of the rest.
constexpr std::size_t kPlaySignatures = 256;

/// A place in a source that may have the records of a place in the log.
struct Lead {
  std::int64_t source;
  std::size_t position;
  std::size_t log_position;
};

/// After the records have been added to the source's supply at `position`.
void write_signatures(const Connection& sql, std::int64_t source, std::size_t position,
                      std::span<const Outline> records, bool repeats);

/// By starts and wholes, and with `by_windows` by those too.
std::vector<Lead> find_leads(const Connection& sql, std::span<const Outline> log, bool by_windows);

/// For each source with signatures among the plays of these records, how many they are.
std::map<std::int64_t, std::size_t> count_shared_plays(const Connection& sql, std::span<const Outline> log,
                                                       std::span<const std::size_t> positions);

}  // namespace pitlog
