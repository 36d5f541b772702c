// The columns of one part of the index.
//
//   catalogue   for each column: its least value, and the bits that the distance of its greatest from that takes;
//               then the size of the totals, the terminations, and the events of all the games
//   values      for each column: each game's distance from the least value, in so many bits, low bits first
//
// So a column that is the same for all the games takes no room, and players' ids from 1 to 100 take seven bits a game.
#pragma once

#include <cstring>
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

/// A column's values, by the places of their games.
struct ColumnView {
  const char* bytes;  ///< with a spare word at the end
  Packing packing;
  std::uint64_t mask;

  [[nodiscard]] std::int64_t operator[](std::size_t game) const {
    const std::size_t bit = game * packing.bits;
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + bit / 8, sizeof word);
    return static_cast<std::int64_t>(packing.least + (word >> bit % 8 & mask));
  }
};

struct PackedColumn {
  Packing packing;
  std::string bytes;

  [[nodiscard]] bool is_loaded() const { return !bytes.empty(); }
  [[nodiscard]] ColumnView view() const { return {bytes.data(), packing, packing.mask()}; }
};

class ColumnReader {
 public:
  /// Reads the catalogue.
  ColumnReader(const Connection& sql, PageReader& reader, Pages pages, const Header& header);

  [[nodiscard]] Packing packing(GameColumn column) const { return packings_[column]; }
  [[nodiscard]] PackedColumn read(GameColumn column) const;
  /// Empty if the part has none.
  [[nodiscard]] std::string read_totals() const;
  [[nodiscard]] const std::vector<std::string>& terminations() const { return terminations_; }
  [[nodiscard]] const Events& events() const { return events_; }

 private:
  PageReader& reader_;
  Pages pages_;
  std::size_t games_;
  ByColumn<Packing> packings_;
  ByColumn<std::size_t> offsets_;
  std::size_t totals_at_ = 0;
  std::size_t totals_size_ = 0;
  std::vector<std::string> terminations_;
  Events events_;
};

}  // namespace pitlog::index
