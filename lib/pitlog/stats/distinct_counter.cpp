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

// Those of the `size` hashes whose low bits another one has too. The rest are surely different from all.
std::vector<std::uint64_t> sharing_low_bits(const std::vector<std::span<const std::uint64_t>>& pieces,
                                            std::size_t size) {
  constexpr std::size_t kHashesForWord = 4;
  struct Word {
    std::uint64_t once;
    std::uint64_t twice;
  };
  std::vector<Word> words(std::bit_ceil(size / kHashesForWord + 1));
  const std::size_t mask = words.size() - 1;
  const auto bit_of = [](std::uint64_t hash) { return std::uint64_t{1} << hash % 64; };
  for (const std::span<const std::uint64_t> piece : pieces) {
    for (const std::uint64_t hash : piece) {
      Word& word = words[hash / 64 & mask];
      word.twice |= word.once & bit_of(hash);
      word.once |= bit_of(hash);
    }
  }
  std::vector<std::uint64_t> sharing;
  for (const std::span<const std::uint64_t> piece : pieces) {
    for (const std::uint64_t hash : piece) {
      if ((words[hash / 64 & mask].twice & bit_of(hash)) != 0) sharing.push_back(hash);
    }
  }
  return sharing;
}

// `empty` is none of them.
std::uint64_t count_in_table(std::span<const std::uint64_t> hashes, std::uint64_t empty) {
  constexpr int kBitsThatChoseThem = 24;
  std::vector<std::uint64_t> slots(std::bit_ceil(2 * hashes.size()), empty);
  const std::size_t mask = slots.size() - 1;
  std::uint64_t count = 0;
  for (const std::uint64_t hash : hashes) {
    std::size_t slot = hash >> kBitsThatChoseThem & mask;
    while (slots[slot] != empty && slots[slot] != hash) slot = (slot + 1) & mask;
    count += static_cast<std::uint64_t>(slots[slot] == empty);
    slots[slot] = hash;
  }
  return count;
}

}  // namespace

void DistinctCounter::add(std::span<const std::int64_t> hashes) {
  if (hashes.empty()) return;
  std::array<std::size_t, kBuckets> next{};
  for (const std::int64_t hash : hashes) ++next[bucket_of(hash)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  runs_.push_back(std::make_shared<LargeArray<std::uint64_t>>(hashes.size()));
  const std::span<std::uint64_t> run = runs_.back()->items;
  for (const std::int64_t hash : hashes) run[next[bucket_of(hash)]++] = static_cast<std::uint64_t>(hash);
}

void DistinctCounter::merge(DistinctCounter&& other) { std::ranges::move(other.runs_, std::back_inserter(runs_)); }

std::uint64_t DistinctCounter::count_in(std::size_t bucket) const {
  std::vector<std::span<const std::uint64_t>> pieces;
  std::size_t size = 0;
  for (const auto& run : runs_) {
    const auto first = std::ranges::lower_bound(run->items, bucket, {}, bucket_of);
    const auto last = std::ranges::upper_bound(run->items, bucket, {}, bucket_of);
    pieces.emplace_back(first, last);
    size += pieces.back().size();
  }
  const std::vector<std::uint64_t> suspects = sharing_low_bits(pieces, size);
  // A hash of another bucket marks an empty slot.
  return size - suspects.size() + count_in_table(suspects, bucket == 0 ? UINT64_MAX : 0);
}

std::uint64_t DistinctCounter::count() const {
  std::array<std::uint64_t, kBuckets> counts{};
  const int threads = runs_.size() > 1 ? thread_count(0) : 1;
  for_each_parallel(threads, kBuckets, [&](std::size_t bucket) { counts.at(bucket) = count_in(bucket); });
  return std::reduce(counts.begin(), counts.end());
}

}  // namespace pitlog
