// Finds the games of one stretch of the index that pass a filter, from its columns.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pitlog/store/filter_bounds.h"
#include "pitlog/store/index/columns.h"
#include "pitlog/store/index/coverage.h"

namespace pitlog::index {

/// A whole part, or some consecutive blocks of it.
struct Stretch {
  const Part* part;
  std::size_t first_game;  ///< its place in the columns
  std::size_t games;
  std::size_t blocks_at;  ///< this and the next are offsets in the part
  std::size_t blocks_end;

  static Stretch all_of(const Part& part) {
    return {&part, 0, part.header.games, part.header.blocks_at(), part.header.columns_at};
  }
};

/// For each game of a stretch, in the order of the columns: 1 if it passes, or else 0.
using Passes = std::vector<std::uint8_t>;

/// Sets `places` to those that pass, of `count` from `first`.
void list_passing(const Passes& passes, std::size_t first, std::size_t count, std::vector<std::uint32_t>& places);

class Selection {
 public:
  /// Reads all that the rest needs, which therefore may run on any thread. The arguments must outlive it.
  Selection(const Connection& sql, PageReader& reader, const Stretch& stretch, const Filter& filter,
            const FilterBounds& bounds, const BatchNeeds& needs);

  /// Once, before what follows.
  void select();

  [[nodiscard]] const Stretch& stretch() const { return stretch_; }
  [[nodiscard]] const Passes& passes() const { return passes_; }
  /// One of those that `needs` named. It may be left out if no game passes.
  [[nodiscard]] const PackedColumn& column(GameColumn name) const { return columns_[name]; }
  /// Sets `batch` to the games that pass.
  void gather(ColumnBatch& batch) const;

 private:
  [[nodiscard]] bool is_whole() const {
    return stretch_.games == part_.header.games && !filter_.is_narrow() && part_.patched.empty();
  }
  [[nodiscard]] bool may_pass(const std::vector<ColumnBound>& bounds) const;
  [[nodiscard]] std::vector<GameColumn> columns_to_judge_by() const;
  [[nodiscard]] std::vector<GameColumn> columns_to_gather() const;
  template <class Test>
  void keep_if(GameColumn name, Passes& passes, Test test) const;
  void keep_within(const std::vector<ColumnBound>& bounds, Passes& passes) const;
  void keep_either_seating();
  void keep_by_outcome();
  void keep_by_termination();
  void keep_by_shape();
  template <class Visit>
  void for_each_passing_game(Visit visit) const;

  const Connection& sql_;
  Stretch stretch_;
  const Part& part_;
  const Filter& filter_;
  const FilterBounds& bounds_;
  const BatchNeeds& needs_;
  ColumnReader reader_;
  bool is_ruled_out_;  // by the catalogue alone; then nothing more is read
  ByColumn<PackedColumn> columns_;
  PaddedBytes blocks_;  // only if games must be replayed
  PaddedBytes totals_;  // if they take the place of the columns
  Passes passes_;
};

}  // namespace pitlog::index
