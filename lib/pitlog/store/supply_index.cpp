// A B-tree of fingerprints would take fifteen bytes a game, and a random write for each. This takes two, and is written
// in order.
//
// A run covers consecutive rows of supply. For each of their records it has a value: the top bits of the fingerprint,
// and below them the row's place in the run. There are only a few more top bits than it takes to tell the records
// apart, since the row itself settles whether it has the fingerprint. The values are sorted, and the gaps between them
// are Rice-coded (a Golomb-coded set). A page holds about 500 gaps, and its id has the run and its first value.
//
// Runs are joined as the digits of a binary counter are, so each record is written a few times, and runs are few.
#include "pitlog/store/supply_index.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "pitlog/store/supply.h"
#include "pitlog/support/messages.h"

namespace pitlog::supply_index {
namespace {

constexpr std::size_t kSmallestRun = 1024;  // fewer records are simply read
constexpr std::size_t kLargestRun = std::size_t{1} << 23;
constexpr int kSpareBits = 4;  // so a run names a row in vain for one fingerprint in 16 or fewer
constexpr int kRowBits = 20;   // the most that a place in a run takes
constexpr int kValueBits = 49;
constexpr std::size_t kPageBytes = 1000;  // four fill a page of the file
constexpr std::size_t kMostRowsForOne = 8;

struct Run {
  std::int64_t id = 0;
  std::int64_t first_row = 0;
  std::int64_t last_row = 0;
  std::size_t records = 0;

  [[nodiscard]] std::uint64_t rows() const { return static_cast<std::uint64_t>(last_row - first_row) + 1; }
  [[nodiscard]] int row_bits() const { return std::bit_width(rows() - 1); }
  [[nodiscard]] int hash_bits() const { return std::bit_width(records) + kSpareBits; }
  /// The low bits of a gap, which are written as they are. The rest is written in unary.
  [[nodiscard]] int rice_bits() const { return kSpareBits + row_bits(); }
  [[nodiscard]] std::uint64_t hash_of(std::uint64_t fingerprint) const { return fingerprint >> (64 - hash_bits()); }
  [[nodiscard]] std::int64_t page_id(std::uint64_t value) const {
    return id << kValueBits | static_cast<std::int64_t>(value);
  }
};

std::vector<Run> load_runs(const Connection& sql) {
  std::vector<Run> runs;
  for (Statement row = sql.query("SELECT * FROM index_supply_run ORDER BY id"); row.step();) {
    const Run run{row.integer(0), row.integer(1), row.integer(2), static_cast<std::size_t>(row.integer(3))};
    const bool follows = run.id == std::ssize(runs) && run.first_row > (runs.empty() ? 0 : runs.back().last_row);
    if (!follows || run.last_row < run.first_row || run.row_bits() > kRowBits || run.records >= 2 * kLargestRun) {
      sql.fail_on_damage(say("the index of fingerprints does not match the games"));
    }
    runs.push_back(run);
  }
  return runs;
}

// Low bits first. A gap is as many zeros as its high part, a one, and its low part.
class GapWriter {
 public:
  void add(std::uint64_t gap, int low_bits) {
    bits_ += gap >> low_bits;
    const std::uint64_t code = (gap & ((std::uint64_t{1} << low_bits) - 1)) << 1 | 1;
    bytes_.resize(bits_ / 8 + sizeof code);
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes_[bits_ / 8], sizeof word);
    word |= code << bits_ % 8;
    std::memcpy(&bytes_[bits_ / 8], &word, sizeof word);
    bits_ += 1 + low_bits;
  }
  [[nodiscard]] bool has_room_for(std::uint64_t gap, int low_bits) const {
    return bits_ + (gap >> low_bits) + 1 + low_bits <= 8 * kPageBytes;
  }
  [[nodiscard]] std::string_view bytes() const { return std::string_view(bytes_).substr(0, (bits_ + 7) / 8); }

 private:
  std::string bytes_;
  std::size_t bits_ = 0;
};

void decode_page(std::uint64_t first, std::string_view page, int low_bits, std::vector<std::uint64_t>& values) {
  std::string bytes(page);
  bytes.append(2 * sizeof(std::uint64_t), '\0');
  const auto bits_from = [&](std::size_t bit) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[bit / 8], sizeof word);
    return word >> bit % 8;
  };
  constexpr int kZerosAtOnce = 32;
  values.assign(1, first);
  std::uint64_t high = 0;
  for (std::size_t bit = 0; bit < 8 * page.size();) {
    const int zeros = std::min(std::countr_zero(bits_from(bit)), kZerosAtOnce);
    high += zeros;
    bit += zeros;
    if (zeros == kZerosAtOnce) continue;
    const std::uint64_t low = bits_from(bit + 1) & ((std::uint64_t{1} << low_bits) - 1);
    values.push_back(values.back() + (high << low_bits | low));
    bit += 1 + low_bits;
    high = 0;
  }
}

// Sorted, and all different.
std::vector<std::uint64_t> values_of(const Connection& sql, const Run& run) {
  constexpr std::uint64_t kPlaceMask = (std::uint64_t{1} << kRowBits) - 1;
  std::vector<std::uint64_t> values;
  values.reserve(run.records);
  SupplyReader reader(sql);
  for (const std::int64_t id :
       sql.numbers("SELECT id FROM supply WHERE id BETWEEN ? AND ?", run.first_row, run.last_row)) {
    for (const Fingerprint fingerprint : reader.row(id)->fingerprints) {
      values.push_back((static_cast<std::uint64_t>(fingerprint) & ~kPlaceMask) | (id - run.first_row));
    }
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());

  // Of the rows with one fingerprint, keep the first and the latest. Then shorten the values.
  std::size_t kept = 0;
  std::uint64_t previous = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint64_t value = values[i];
    const bool is_first = i == 0 || (previous ^ value) > kPlaceMask;
    const bool is_late = i + kMostRowsForOne >= values.size() || (values[i + kMostRowsForOne] ^ value) > kPlaceMask;
    previous = value;
    if (is_first || is_late) values[kept++] = run.hash_of(value) << run.row_bits() | (value & kPlaceMask);
  }
  values.resize(kept);
  // Only the values of one hash are out of order now, so each has a short way to go.
  for (auto value = values.begin(); value != values.end(); ++value) {
    for (auto at = value; at != values.begin() && *at < at[-1]; --at) std::iter_swap(at, at - 1);
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

// `take` gets the id and the bytes of each.
void make_pages(const Connection& sql, const Run& run,
                const std::function<void(std::int64_t, std::string_view)>& take) {
  const std::vector<std::uint64_t> values = values_of(sql, run);
  for (std::size_t first = 0; first < values.size();) {
    GapWriter gaps;
    std::size_t next = first + 1;
    for (; next < values.size() && gaps.has_room_for(values[next] - values[next - 1], run.rice_bits()); ++next) {
      gaps.add(values[next] - values[next - 1], run.rice_bits());
    }
    take(run.page_id(values[first]), gaps.bytes());
    first = next;
  }
}

void drop_runs_from(const Connection& sql, const Run& run) {
  sql.run("DELETE FROM index_supply_run WHERE id >= ?", run.id);
  sql.run("DELETE FROM index_supply_page WHERE id >= ?", run.page_id(0));
}

// The rows after `last_covered`, as far as they fit in a run.
Run waiting_rows(const Connection& sql, std::int64_t last_covered) {
  Run run;
  Statement row = sql.query("SELECT id, length(fingerprints) / 8 FROM supply WHERE id > ? ORDER BY id", last_covered);
  while (run.records < kLargestRun && row.step()) {
    if (run.records == 0) run.first_row = row.integer(0);
    if ((row.integer(0) - run.first_row) >> kRowBits != 0) break;
    run.last_row = row.integer(0);
    run.records += static_cast<std::size_t>(row.integer(1));
  }
  return run;
}

// Looks up hashes in rising order, and so decodes each page once at most.
class RunReader {
 public:
  RunReader(Statement& pages, const Run& run) : pages_(pages), run_(run) {}

  // `visit` gets each row that has the hash.
  template <class Visit>
  void find(std::uint64_t hash, Visit visit) {
    const std::uint64_t least = hash << run_.row_bits();
    // From the greatest value down, since a page is found by its first.
    for (std::uint64_t most = least + run_.rows() - 1; enter_page_with(most); most = values_[0] - 1) {
      auto value = std::ranges::lower_bound(values_, least);
      for (; value != values_.end() && *value <= most; ++value)
        visit(run_.first_row + static_cast<std::int64_t>(*value - least));
      if (values_[0] <= least) return;
    }
  }

 private:
  bool enter_page_with(std::uint64_t value) {
    if (!values_.empty() && values_[0] <= value && value <= values_.back()) return true;
    if (!pages_.with(run_.page_id(0), run_.page_id(value)).step()) return false;
    const auto first = static_cast<std::uint64_t>(pages_.integer(0) - run_.page_id(0));
    if (values_.empty() || values_[0] != first) decode_page(first, pages_.text(1), run_.rice_bits(), values_);
    pages_.reset();
    return true;
  }

  Statement& pages_;
  const Run& run_;
  std::vector<std::uint64_t> values_;
};

}  // namespace

std::vector<std::int64_t> rows_with(const Connection& sql, std::span<const Fingerprint> fingerprints) {
  const std::vector<Run> runs = load_runs(sql);
  std::vector<std::int64_t> rows;
  if (!runs.empty()) {
    std::vector<std::uint64_t> sorted(fingerprints.begin(), fingerprints.end());
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    Statement pages(sql, "SELECT id, bytes FROM index_supply_page WHERE id BETWEEN ? AND ? ORDER BY id DESC");
    IdSet found;
    const auto add = [&](std::int64_t row) {
      if (found.insert(row)) rows.push_back(row);
    };
    for (const Run& run : runs) {
      RunReader reader(pages, run);
      for (const std::uint64_t fingerprint : sorted) reader.find(run.hash_of(fingerprint), add);
    }
    std::ranges::sort(rows);
  }
  const std::int64_t last_covered = runs.empty() ? 0 : runs.back().last_row;
  for (const std::int64_t row : sql.numbers("SELECT id FROM supply WHERE id > ? ORDER BY id", last_covered)) {
    rows.push_back(row);
  }
  return rows;
}

void update(const Connection& sql) {
  std::vector<Run> runs = load_runs(sql);
  for (;;) {
    Run run = waiting_rows(sql, runs.empty() ? 0 : runs.back().last_row);
    if (run.records < kSmallestRun) return;
    const auto joins = [&](const Run& last) {
      return last.records <= 2 * run.records && last.records + run.records <= kLargestRun &&
             (run.last_row - last.first_row) >> kRowBits == 0;
    };
    for (; !runs.empty() && joins(runs.back()); runs.pop_back()) {
      run.first_row = runs.back().first_row;
      run.records += runs.back().records;
    }
    run.id = std::ssize(runs);
    drop_runs_from(sql, run);
    sql.run("INSERT INTO index_supply_run VALUES (?, ?, ?, ?)", run.id, run.first_row, run.last_row, run.records);
    Statement insert(sql, "INSERT INTO index_supply_page VALUES (?, ?)");
    make_pages(sql, run, [&](std::int64_t id, std::string_view bytes) { insert.with(id, Blob{bytes}).run(); });
    runs.push_back(run);
  }
}

void discard_from(const Connection& sql, std::int64_t first_row) {
  const std::vector<Run> runs = load_runs(sql);
  const auto run = std::ranges::lower_bound(runs, first_row, {}, &Run::last_row);
  if (run != runs.end()) drop_runs_from(sql, *run);
}

void discard(const Connection& sql) { sql.execute("DELETE FROM index_supply_run; DELETE FROM index_supply_page"); }

bool is_sound(const Connection& sql) {
  bool sound = true;
  Statement page(sql, "SELECT 1 FROM index_supply_page WHERE id = ? AND bytes = ?");
  std::vector<Run> runs;
  try {
    runs = load_runs(sql);
  } catch (const DamagedDatabase&) {
    return false;
  }
  for (const Run& run : runs) {
    make_pages(sql, run, [&](std::int64_t id, std::string_view bytes) { sound &= page.with(id, Blob{bytes}).step(); });
  }
  return sound;
}

}  // namespace pitlog::supply_index
