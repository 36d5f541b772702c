// Results added up by two ids, such as South's and North's. A part of the index can carry those of its games.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "pitlog/store/column_batch.h"
#include "pitlog/store/index/layout.h"

namespace pitlog {

/// A Tally's results in a quarter of its room, since there may be one for each of ten million pairs.
struct ResultCounts {
  std::uint32_t south = 0;
  std::uint32_t draws = 0;
  std::uint32_t north = 0;
  std::uint32_t unfinished = 0;

  [[nodiscard]] std::uint64_t finished() const { return std::uint64_t{south} + draws + north; }
  [[nodiscard]] std::uint64_t games() const { return finished() + unfinished; }
  [[nodiscard]] Tally tally() const { return {south, draws, north, unfinished}; }

  void add(Result result) {
    south += static_cast<std::uint32_t>(result == Result::south_wins);
    draws += static_cast<std::uint32_t>(result == Result::draw);
    north += static_cast<std::uint32_t>(result == Result::north_wins);
    unfinished += static_cast<std::uint32_t>(result == Result::unfinished);
  }
  ResultCounts& operator+=(const ResultCounts& other) {
    south += other.south;
    draws += other.draws;
    north += other.north;
    unfinished += other.unfinished;
    return *this;
  }
};

struct PairTotal {
  std::int64_t row;
  std::int64_t column;
  ResultCounts results;
  std::int64_t lead;  ///< South's, summed over the finished games that have a score
};

/// Where the pairs of ids are few it counts in a grid, which serves for as long as what is added fits into it.
/// Otherwise it only lists the games, since a table of millions of pairs would miss the processor's cache at every
/// step.
class PairTotals {
 public:
  /// Each game of the batch, which has its outcomes and stated leads, under its item of `rows` and of `columns`.
  void add(const ColumnBatch& batch, std::span<const std::int64_t> rows, std::span<const std::int64_t> columns);
  /// What `append_to` wrote.
  void add_packed(index::ByteReader& bytes);
  void merge(PairTotals&& other);

  /// Of one batch that was added. False, with nothing appended, if it has no grid with at most so many cells.
  bool append_to(std::string& bytes, std::size_t most_cells) const;
  /// In no order, and a pair may have several.
  [[nodiscard]] const std::vector<std::vector<PairTotal>>& lists();

 private:
  struct Span {
    std::int64_t first = 0;
    std::int64_t last = 0;

    static Span of(std::span<const std::int64_t> values);
    /// Ids that were set by hand may be further apart than an integer holds.
    [[nodiscard]] double size() const;
    [[nodiscard]] bool holds(Span other) const { return first <= other.first && other.last <= last; }
    friend bool operator==(const Span&, const Span&) = default;
  };
  struct Frame {
    Span rows;
    Span columns;

    [[nodiscard]] double cells() const { return rows.size() * columns.size(); }
    [[nodiscard]] std::int64_t width() const { return columns.last - columns.first + 1; }
    [[nodiscard]] std::int64_t cell_of(std::int64_t row, std::int64_t column) const {
      return (row - rows.first) * width() + (column - columns.first);
    }
    friend bool operator==(const Frame&, const Frame&) = default;
  };
  struct GridCell {
    ResultCounts results;
    std::int64_t lead = 0;
  };

  /// Whether there is then a grid that holds `frame`. A new one has at most so many cells.
  bool fit_grid(const Frame& frame, std::size_t most_cells);
  void empty_grid();

  Frame frame_;
  std::vector<GridCell> grid_;
  std::vector<std::vector<PairTotal>> lists_;
};

/// yyyymm from yyyymmdd, or 0 if the year or the month is not known.
constexpr int month_of(std::int64_t date) {
  const auto month = static_cast<int>(date / 100);
  return month >= 100 && month % 100 != 0 ? month : 0;
}

/// Months that follow each other have such numbers that do, so a grid of them has no gaps. 0 is an unknown one.
constexpr std::int64_t month_number(int month) { return month == 0 ? 0 : month / 100 * 12 + month % 100; }
constexpr int month_with_number(std::int64_t number) {
  return static_cast<int>((number - 1) / 12 * 100 + (number - 1) % 12 + 1);
}

/// What standings, ratings and players' records need of the games of one rule set.
struct PlayerTotals {
  static constexpr std::array kColumns{GameColumn::south, GameColumn::north, GameColumn::outcome,
                                       GameColumn::stated_lead};

  PairTotals by_players;
  std::array<PairTotals, 2> by_month;  ///< by side: the player's id, and the `month_number`

  /// The batch has kColumns, and its dates if months are wanted; or else its `totals`. `sql` only names the database in
  /// errors.
  void add(const ColumnBatch& batch, bool with_months, const Connection& sql);
  void merge(PlayerTotals&& other);

  /// For a batch's `totals`. Empty unless they are far fewer than its games.
  static std::string packed(const ColumnBatch& batch, const Connection& sql);
};

}  // namespace pitlog
