// Numbers the positions of Po Sharam.
//
// Turning the board round and exchanging the colours changes nothing, so the mover is always South. That halves the
// table. A line of it has one set of the waiting side's cells, and every set of the mover's among the cells left.
// A position is then a line, which ranks the first set, and a place in that line, which ranks the second.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "pitlog/games/sharam/board.h"
#include "pitlog/games/sharam/solve/table.h"

namespace pitlog {

/// Numbers the sets of `size` bits among `bits`, in rising order, from two small tables.
///
/// A rank is the number of sets with a lower high half, plus the place of the low half among those with as many bits.
/// For two bits of four the sets are 0011, 0101, 0110, 1001, 1010 and 1100. Three have a high half below 10, and 10 is
/// the second low half with one bit, so 1010 has the rank 3 + 1.
class SubsetRanks {
 public:
  SubsetRanks(int bits, int size)
      : split_(bits / 2), high_(std::size_t{1} << (bits - split_)), low_(std::size_t{1} << split_) {
    std::array<std::uint32_t, 32> seen{};
    for (std::uint32_t set = 0; set < low_.size(); ++set) low_[set] = seen.at(std::popcount(set))++;
    for (std::uint32_t high = 0; high < high_.size(); ++high) {
      high_[high] = static_cast<std::uint32_t>(sets.size());
      for (std::uint32_t low = 0; low < low_.size(); ++low) {
        if (std::popcount(high) + std::popcount(low) == size) sets.push_back(high << split_ | low);
      }
    }
  }
  [[nodiscard]] std::uint32_t rank(std::uint32_t set) const {
    return high_[set >> split_] + low_[set & (low_.size() - 1)];
  }

  std::vector<std::uint32_t> sets;

 private:
  int split_;
  std::vector<std::uint32_t> high_;
  std::vector<std::uint32_t> low_;
};

class SharamSpace {
 public:
  using Cells = SharamPosition::Cells;

  /// The cells that a set leaves free, numbered without gaps.
  struct FreeCells {
    std::array<std::uint32_t, 32> bit_of{};              ///< from a cell's bit number on the board to its bit in a set
    std::array<Cells, 2 * Move::kMaxColumns> cell_of{};  ///< and back

    FreeCells(Cells board, Cells taken) {
      int count = 0;
      for (Cells free = board & ~taken; free != 0; free &= free - 1) {
        bit_of[std::countr_zero(free)] = 1U << count;
        cell_of[count++] = free & -free;
      }
    }
    /// The cells of the board that a set of free cells stands for.
    [[nodiscard]] Cells spread(std::uint32_t set) const {
      Cells cells = 0;
      for (; set != 0; set &= set - 1) cells |= cell_of[std::countr_zero(set)];
      return cells;
    }
  };

  explicit SharamSpace(const RuleSet& rules)
      : columns_(2 * rules.balls()),
        row_((1U << columns_) - 1),
        waiters_(2 * columns_, rules.balls()),
        movers_(3 * rules.balls(), rules.balls()),
        reversed_(std::size_t{1} << columns_),
        counts_(std::size_t{1} << columns_) {
    for (Cells row = 0; row <= row_; ++row) {
      counts_[row] = static_cast<std::uint8_t>(std::popcount(row));
      for (int column = 0; column < columns_; ++column) {
        reversed_[row] |= (row >> column & 1) << (columns_ - 1 - column);
      }
    }
  }

  [[nodiscard]] Cells board() const { return row_ | row_ << kShift; }
  [[nodiscard]] std::uint32_t lines() const { return static_cast<std::uint32_t>(waiters_.sets.size()); }
  [[nodiscard]] std::uint32_t line_size() const { return static_cast<std::uint32_t>(movers_.sets.size()); }
  [[nodiscard]] const SubsetRanks& movers() const { return movers_; }
  [[nodiscard]] int count(Cells cells) const { return counts_[cells & row_] + counts_[cells >> kShift]; }

  /// As seen from the other side of the board.
  [[nodiscard]] Cells turned(Cells cells) const {
    return reversed_[cells >> kShift] | reversed_[cells & row_] << kShift;
  }
  [[nodiscard]] std::uint32_t line_of(Cells waiter) const {
    return waiters_.rank((waiter & row_) | waiter >> kShift << columns_);
  }
  [[nodiscard]] Cells waiter_of(std::uint32_t line) const {
    return (waiters_.sets[line] & row_) | waiters_.sets[line] >> columns_ << kShift;
  }
  [[nodiscard]] std::uint32_t place_of(Cells mover, Cells waiter) const {
    std::uint32_t set = 0;
    for (; mover != 0; mover &= mover - 1) {
      // A ball's number among the free cells is the count of those below it.
      const Cells below = (mover & -mover) - 1;
      set |= 1U << count(board() & ~waiter & below);
    }
    return movers_.rank(set);
  }

 private:
  static constexpr int kShift = SharamPosition::kRowShift;

  int columns_;
  Cells row_;  // the cells of row 1
  SubsetRanks waiters_;
  SubsetRanks movers_;
  std::vector<Cells> reversed_;       // for each set of one row's cells, its mirror image
  std::vector<std::uint8_t> counts_;  // and its size
};

/// A position's byte: below kFirstDecided for a draw, and otherwise how many plies are left and whether the mover wins.
struct SharamEntry {
  static constexpr int kFirstDecided = 32;  ///< lower values count moves not yet refuted, while the table is being made
  static constexpr int kMostPlies = (255 - kFirstDecided) / 2;

  static constexpr std::uint8_t of(bool wins, int plies) {
    return static_cast<std::uint8_t>(kFirstDecided + 2 * plies + (wins ? 1 : 0));
  }
  static constexpr bool wins(std::uint8_t entry) { return entry % 2 == 1; }
  static constexpr int plies(std::uint8_t entry) { return (entry - kFirstDecided) / 2; }
};

/// Fills an empty table by retrograde analysis.
void solve_sharam(const RuleSet& rules, const SharamSpace& space, SharamTable& table, int threads);

}  // namespace pitlog
