#include "pitlog/store/signatures.h"

#include <algorithm>

#include "pitlog/store/supply.h"
#include "pitlog/support/hash.h"

namespace pitlog {
namespace {

constexpr std::size_t kStart = 3;
// Windows lie end to end in so many first records of a source, and are further apart after them.
constexpr std::size_t kCloseWindows = 4096;
constexpr std::size_t kFarWindowSpacing = 64;
// A short source cannot show that its players repeat themselves, so it gets windows in any case.
constexpr std::size_t kShortSource = 64;
constexpr int kMostSourcesForOne = 8;

enum class Kind : std::uint64_t { start = 1, whole, window, play };

struct Signature {
  std::int64_t hash;
  std::size_t position;
};

std::int64_t hash_of(Kind kind, std::uint64_t content) {
  return static_cast<std::int64_t>(hash_words(static_cast<std::uint64_t>(kind), content));
}

std::int64_t hash_in_order(Kind kind, std::span<const Outline> records) {
  std::uint64_t hash = 0;
  for (const Outline& record : records) hash = hash_words(hash, static_cast<std::uint64_t>(record.fingerprint));
  return hash_of(kind, hash);
}

std::int64_t hash_of_whole(std::span<const Outline> records) {
  std::uint64_t sum = 0;
  for (const Outline& record : records) sum += static_cast<std::uint64_t>(record.fingerprint);
  return hash_of(Kind::whole, sum);
}

bool is_sampled(const Outline& record) { return record.play % kPlaySignatures == 0; }

// Sorted, and with only the first position of each hash.
void sort_signatures(std::vector<Signature>& signatures) {
  std::ranges::sort(signatures, {}, [](const Signature& each) { return std::pair(each.hash, each.position); });
  const auto have_same_hash = [](const Signature& first, const Signature& second) { return first.hash == second.hash; };
  signatures.erase(std::unique(signatures.begin(), signatures.end(), have_same_hash), signatures.end());
}

// A leapfrog join: each list skips ahead to the other's next item, so the cost is that of the shorter one.
std::vector<Lead> look_up(const Connection& sql, std::vector<Signature> wanted) {
  sort_signatures(wanted);
  std::vector<Lead> leads;
  Statement next(sql, "SELECT hash FROM signature WHERE hash >= ? ORDER BY hash");
  Statement sources(sql, "SELECT source_id, position FROM signature WHERE hash = ? ORDER BY source_id DESC LIMIT ?");
  auto signature = wanted.begin();
  while (signature != wanted.end() && next.with(signature->hash).step()) {
    signature = std::ranges::lower_bound(signature, wanted.end(), next.integer(0), {}, &Signature::hash);
    if (signature == wanted.end() || signature->hash != next.integer(0)) continue;
    for (sources.with(signature->hash, kMostSourcesForOne); sources.step();) {
      leads.push_back({sources.integer(0), static_cast<std::size_t>(sources.integer(1)), signature->position});
    }
    ++signature;
  }
  return leads;
}

// The start and the windows that end among `records`. Those may begin among the records before, which are read back.
void add_sequences(const Connection& sql, std::int64_t source, std::size_t position, std::span<const Outline> records,
                   bool with_windows, std::vector<Signature>& signatures) {
  const std::size_t first = position - std::min(position, kWindow - 1);
  std::vector<Outline> joined;
  if (position > 0) {
    for (const Fingerprint before : load_supply(sql, source, first, position).fingerprints) joined.push_back({before});
    joined.insert(joined.end(), records.begin(), records.end());
    records = joined;
  }
  if (position < kStart) {
    signatures.push_back({hash_in_order(Kind::start, records.first(std::min(kStart, records.size()))), 0});
  }
  for (std::size_t i = 0; with_windows && i + kWindow <= records.size(); ++i) {
    const std::size_t spacing = first + i < kCloseWindows ? kWindow : kFarWindowSpacing;
    const bool is_last = i + kWindow == records.size();
    if ((first + i) % spacing != 0 && !is_last) continue;
    signatures.push_back({hash_in_order(Kind::window, records.subspan(i, kWindow)), first + i});
  }
}

}  // namespace

void write_signatures(const Connection& sql, std::int64_t source, std::size_t position,
                      std::span<const Outline> records, bool repeats) {
  std::vector<Signature> signatures;
  if (position == 0) signatures.push_back({hash_of_whole(records), 0});
  add_sequences(sql, source, position, records, repeats || position + records.size() <= kShortSource, signatures);
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (position + i >= kPlaySignatures && !is_sampled(records[i])) continue;
    signatures.push_back({hash_of(Kind::play, records[i].play), position + i});
  }
  sort_signatures(signatures);
  Statement insert(sql, "INSERT OR IGNORE INTO signature VALUES (?, ?, ?)");
  for (const Signature& signature : signatures) insert.with(signature.hash, source, signature.position).run();
}

std::vector<Lead> find_leads(const Connection& sql, std::span<const Outline> log, bool by_windows) {
  if (!sql.number("SELECT 1 FROM signature")) return {};
  std::vector<Signature> wanted{{hash_of_whole(log), 0}};
  for (std::size_t size = 1; size <= std::min(kStart, log.size()); ++size) {
    wanted.push_back({hash_in_order(Kind::start, log.first(size)), 0});
  }
  const std::size_t end = by_windows ? log.size() : std::min(log.size(), kShortSource);
  for (std::size_t i = 0; i + kWindow <= end; ++i) {
    wanted.push_back({hash_in_order(Kind::window, log.subspan(i, kWindow)), i});
  }
  return look_up(sql, std::move(wanted));
}

std::map<std::int64_t, std::size_t> count_shared_plays(const Connection& sql, std::span<const Outline> log,
                                                       std::span<const std::size_t> positions) {
  // Of more records than this, enough are sampled.
  const bool takes_all = positions.size() <= kPlaySignatures * kPlaySignatures;
  std::vector<Signature> wanted;
  for (const std::size_t position : positions) {
    if (takes_all || is_sampled(log[position])) wanted.push_back({hash_of(Kind::play, log[position].play), position});
  }
  std::map<std::int64_t, std::size_t> counts;
  for (const Lead& lead : look_up(sql, std::move(wanted))) ++counts[lead.source];
  return counts;
}

}  // namespace pitlog
