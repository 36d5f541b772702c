#include "pitlog/games/kalah/solve/row_ranks.h"

namespace pitlog {
namespace {

std::uint64_t choose(int n, int k) {
  std::uint64_t ways = n < k ? 0 : 1;
  for (int i = 1; i <= k && ways != 0; ++i) ways = ways * (n - k + i) / i;
  return ways;
}

// Appends every way to put `seeds` into the first `pits` pits of `row`, by rank.
void list_rows(int pits, int seeds, std::uint64_t row, std::vector<std::uint64_t>& rows) {
  if (pits == 1) {
    rows.push_back(row | static_cast<std::uint64_t>(seeds));
    return;
  }
  for (int last = seeds; last >= 0; --last) {
    list_rows(pits - 1, seeds - last, row | static_cast<std::uint64_t>(last) << 8 * (pits - 1), rows);
  }
}

}  // namespace

std::uint64_t ways_to_fill(int pits, int seeds) { return choose(seeds + pits - 1, pits - 1); }

RowRanks::RowRanks(int pits) : pits_(pits) {
  assert(pits <= PackedKalah::kMaxPits);
  for (int total = 0; total <= kMostSeeds; ++total) {
    counts_.at(total) = ways_to_fill(pits, total);
    for (int pit = 0; pit + 1 < pits; ++pit) {
      terms_.at(pit).at(total) = static_cast<std::uint32_t>(choose(total + pit, pit + 1));
    }
  }
}

std::vector<std::uint64_t> RowRanks::rows(int seeds) const {
  std::vector<std::uint64_t> rows;
  rows.reserve(count(seeds));
  list_rows(pits_, seeds, 0, rows);
  return rows;
}

}  // namespace pitlog
