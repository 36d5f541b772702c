#include "pitlog/stats/distinct_counter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <numeric>

#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr std::size_t kBuckets = 256;

std::size_t bucket_of(std::uint64_t hash) { return hash >> 56; }

}  // namespace

void DistinctCounter::add(std::span<const std::int64_t> hashes) {
  std::array<std::size_t, kBuckets> next{};
  for (const std::int64_t hash : hashes) ++next[bucket_of(hash)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  std::vector<std::uint64_t>& run = runs_.emplace_back(hashes.size());
  for (const std::int64_t hash : hashes) run[next[bucket_of(hash)]++] = static_cast<std::uint64_t>(hash);
}

void DistinctCounter::merge(DistinctCounter&& other) { std::ranges::move(other.runs_, std::back_inserter(runs_)); }

std::uint64_t DistinctCounter::count_in(std::size_t bucket) const {
  std::vector<std::span<const std::uint64_t>> pieces;
  std::size_t size = 0;
  for (const std::vector<std::uint64_t>& run : runs_) {
    const auto first = std::ranges::lower_bound(run, bucket, {}, bucket_of);
    const auto last = std::ranges::upper_bound(run, bucket, {}, bucket_of);
    pieces.emplace_back(first, last);
    size += pieces.back().size();
  }
  // A hash of another bucket marks an empty slot.
  const std::uint64_t empty = bucket == 0 ? UINT64_MAX : 0;
  std::vector<std::uint64_t> slots(std::bit_ceil(2 * size), empty);
  const std::size_t mask = slots.size() - 1;
  std::uint64_t count = 0;
  for (const std::span<const std::uint64_t> piece : pieces) {
    for (const std::uint64_t hash : piece) {
      std::size_t slot = hash & mask;
      while (slots[slot] != empty && slots[slot] != hash) slot = (slot + 1) & mask;
      count += static_cast<std::uint64_t>(slots[slot] == empty);
      slots[slot] = hash;
    }
  }
  return count;
}

std::uint64_t DistinctCounter::count() const {
  std::array<std::uint64_t, kBuckets> counts{};
  const int threads = runs_.size() > 1 ? thread_count(0) : 1;
  for_each_parallel(threads, kBuckets, [&](std::size_t bucket) { counts.at(bucket) = count_in(bucket); });
  return std::reduce(counts.begin(), counts.end());
}

}  // namespace pitlog
