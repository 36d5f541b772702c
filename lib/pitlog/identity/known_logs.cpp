#include "pitlog/identity/known_logs.h"

#include <algorithm>
#include <bit>

#include "pitlog/store/supply_index.h"
#include "pitlog/support/messages.h"

namespace pitlog {

Kinds::Kinds(const Outlines& outlines) : outlines_(outlines) {
  const std::size_t readings = outlines.size() + outlines.other_readings.size();
  if (readings >= kNoKind) throw Error(say("the log has too many games for one import; split it"));
  slots_.assign(std::bit_ceil(readings + readings / 2 + 1), kNoKind);
  kinds_.resize(outlines.size());
  next_.resize(outlines.size());
  // From the end, so that a slot is left with the first of its kind.
  for (auto position = static_cast<std::uint32_t>(outlines.size()); position-- > 0;) {
    next_[position] = std::exchange(slots_[slot_of(outlines.records[position].fingerprint)], position);
  }
  std::ranges::fill(kinds_, kNoKind);
  for (std::uint32_t position = 0; position < outlines.size(); ++position) {
    if (kinds_[position] == kNoKind) kinds_[position] = position;
    if (next_[position] != kNoKind) kinds_[next_[position]] = kinds_[position];
  }
  for (std::size_t i = 0; i < outlines.other_readings.size(); ++i) {
    std::uint32_t& slot = slots_[slot_of(outlines.other_readings[i].fingerprint)];
    if (slot == kNoKind) slot = static_cast<std::uint32_t>(outlines.size() + i);
  }
}

std::size_t Kinds::slot_of(Fingerprint fingerprint) const {
  const auto fingerprint_in = [&](std::uint32_t slot) {
    return slot < kinds_.size() ? outlines_.records[slot].fingerprint
                                : outlines_.other_readings[slot - kinds_.size()].fingerprint;
  };
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = static_cast<std::size_t>(fingerprint) & mask;
  while (slots_[at] != kNoKind && fingerprint_in(slots_[at]) != fingerprint) at = (at + 1) & mask;
  return at;
}

Kind Kinds::kind_in(std::uint32_t slot) const {
  if (slot == kNoKind || slot < kinds_.size()) return slot;
  return kinds_[outlines_.other_readings[slot - kinds_.size()].position];
}

KnownLogs::KnownLogs(const Connection& sql, const Outlines& outlines, std::int64_t end)
    : kinds(outlines), sql_(sql), outlines_(outlines), end_(end), sources_(sql), supply_(sql) {}

KnownLog* KnownLogs::open(std::int64_t source) {
  if (const auto known = logs.find(source); known != logs.end()) return &known->second;
  std::optional<Source> found = source < end_ ? sources_.find(source) : std::nullopt;
  return found ? &logs.emplace(source, KnownLog{std::move(*found), {}}).first->second : nullptr;
}

KnownLog::Row KnownLogs::row_from(const SupplyRow& row) const {
  KnownLog::Row read{{}, row.games};
  read.kinds.reserve(row.size());
  for (const Fingerprint fingerprint : row.fingerprints) read.kinds.push_back(kinds.find(fingerprint));
  return read;
}

Entry KnownLogs::entry_at(KnownLog& log, std::size_t position) {
  if (position >= log.source.games) return {};
  auto row = log.rows.upper_bound(position);
  const bool is_read = row != log.rows.begin() && position - (--row)->first < row->second.kinds.size();
  if (!is_read) {
    const SupplyRow* stored = supply_.row_at(log.source.id, position);
    if (stored == nullptr) sql_.fail_on_damage(say("the table supply lacks games of {0}", log.source.name()));
    row = log.rows.insert_or_assign(stored->position, row_from(*stored)).first;
  }
  return {row->second.kinds[position - row->first], row->second.games[position - row->first]};
}

void KnownLogs::read_whole(KnownLog& log) {
  for (std::size_t position = 0; position < log.source.games;) {
    entry_at(log, position);
    const auto row = std::prev(log.rows.upper_bound(position));
    position = row->first + row->second.kinds.size();
  }
}

void KnownLogs::read_shared_rows() {
  std::vector<Fingerprint> fingerprints;
  fingerprints.reserve(outlines_.size() + outlines_.other_readings.size());
  for (const Outline& record : outlines_.records) fingerprints.push_back(record.fingerprint);
  for (const OtherReading& reading : outlines_.other_readings) fingerprints.push_back(reading.fingerprint);
  const auto is_shared = [&](Fingerprint fingerprint) { return kinds.find(fingerprint) != kNoKind; };
  for (const std::int64_t id : supply_index::rows_with(sql_, fingerprints)) {
    const SupplyRow* stored = supply_.row(id);
    if (stored == nullptr || stored->source >= end_ || std::ranges::none_of(stored->fingerprints, is_shared)) continue;
    const KnownLog::Row row = row_from(*stored);
    KnownLog* log = open(stored->source);
    if (log != nullptr && log->rows.try_emplace(stored->position, row).first->second.kinds == row.kinds) continue;
    for (std::size_t i = 0; i < row.kinds.size(); ++i) {
      if (row.kinds[i] != kNoKind) loose_entries.push_back({row.kinds[i], row.games[i]});
    }
  }
}

}  // namespace pitlog
