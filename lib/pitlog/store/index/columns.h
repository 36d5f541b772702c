// The columns of one part of the index.
//
//   catalogue   for each column: its least value, and the bits that the distance of its greatest from that takes;
//               then the size of the totals, the terminations, and the events and the census of all the games
//   values      for each column: each game's distance from the least value, in so many bits, low bits first
//
// So a column that is the same for all the games takes no room, and players' ids from 1 to 100 take seven bits a game.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pitlog/store/column_batch.h"
#include "pitlog/store/index/layout.h"
#include "pitlog/store/index/pages.h"

namespace pitlog::index {

/// Appends them to a part's `bytes`, with the games of `batch` in `order`, and then `totals`. It notes in `header`
/// where they are.
void append_columns(const ColumnBatch& batch, std::span<const std::uint32_t> order, std::string_view totals,
                    Header& header, std::string& bytes);

/// How a column's values are packed.
struct Packing {
  std::uint64_t least = 0;  ///< the bits of a signed number
  unsigned bits = 0;

  static Packing of(std::span<const std::int64_t> values);
  [[nodiscard]] std::size_t bytes_for(std::size_t games) const { return (games * bits + 7) / 8; }
  [[nodiscard]] std::uint64_t mask() const;
  /// False only if the column has no value from `from` to `to`.
  [[nodiscard]] bool may_have(std::int64_t from, std::int64_t to) const;
};

/// A column's values for a run of games, by their places in that run.
struct ColumnView {
  const char* bytes;  ///< padded
  std::size_t first_bit;
  Packing packing;
  std::uint64_t mask;

  [[nodiscard]] std::int64_t operator[](std::size_t game) const {
    const std::size_t bit = first_bit + game * packing.bits;
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + bit / 8, sizeof word);
    return static_cast<std::int64_t>(packing.least + (word >> bit % 8 & mask));
  }
};

struct PackedColumn {
  Packing packing;
  std::optional<PaddedBytes> bytes;
  std::size_t first_bit = 0;

  [[nodiscard]] bool is_loaded() const { return bytes.has_value(); }
  [[nodiscard]] ColumnView view() const { return {bytes.value().view().data(), first_bit, packing, packing.mask()}; }
};

class ColumnReader {
 public:
  /// Reads the catalogue.
  ColumnReader(const Connection& sql, PageReader& reader, Pages pages, const Header& header);

  [[nodiscard]] Packing packing(GameColumn column) const { return packings_[column]; }
  /// For so many games, from the place `first`.
  [[nodiscard]] PackedColumn read(GameColumn column, std::size_t first, std::size_t games) const;
  /// Empty if the part has none.
  [[nodiscard]] PaddedBytes read_totals() const;
  [[nodiscard]] const std::vector<std::string>& terminations() const { return terminations_; }
  /// Sets the events and the census of `batch` to those of the whole part.
  void give_overview(ColumnBatch& batch) const;

 private:
  const Connection& sql_;
  PageReader& reader_;
  Pages pages_;
  ByColumn<Packing> packings_;
  ByColumn<std::size_t> offsets_;
  std::size_t totals_at_ = 0;
  std::size_t totals_size_ = 0;
  std::vector<std::string> terminations_;
  std::string overview_;
};

}  // namespace pitlog::index
