// Along a line the mover's row is fixed. So one of its moves changes each row of the waiter in a way that is the same
// for all lines, and is worked out once as a map of ranks. Trying the move on a whole line is then a gather.
//
// A move that stores or captures leads to an earlier level. A quiet move does neither. It stays within the mover's row,
// lowers that row's rank and passes the turn, so it leads from one block of the pair to the other. Call them A, in
// which the side with few seeds moves, and B. For rows `a` of few seeds and `b` of many:
//
//   A[a][b] needs B[b][a'], for some a' below a        B[b][a] needs A[a][b'], for some b' below b
//
// So B is first filled as if there were no quiet moves. Then, for one `a` after another, line `a` of A is filled, and
// column `a` of B is raised by the quiet moves, which lead into that line. If the sides have equally many seeds, A and
// B are one block, and the same steps hold.
#include "pitlog/games/kalah/solve/block_builder.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "pitlog/support/interrupt.h"

namespace pitlog {
namespace {

constexpr std::int8_t kWorstValue = -2 * Tablebase::kMostSeeds;

// The waiter's rows are taken so many at a time, so that what one line reads is still in the processor's cache for the
// next.
constexpr std::size_t kTileRows = 256;

// The ranks from `begin` up to `end`.
struct Tile {
  std::size_t begin;
  std::size_t end;
};

std::vector<Tile> tiles_of(std::size_t rows) {
  std::vector<Tile> tiles;
  for (std::size_t begin = 0; begin < rows; begin += kTileRows) {
    tiles.push_back({begin, std::min(rows, begin + kTileRows)});
  }
  return tiles;
}

int seeds_at(std::uint64_t row, int shift) { return static_cast<int>(row >> shift & 0xFF); }

// Fills lines of one block, from what their moves lead to.
class LineFiller {
 public:
  enum class QuietMoves { tried, left_out };

  LineFiller(const RuleSet& rules, const Tablebase& table, int mover_seeds, int waiter_seeds, QuietMoves quiet_moves)
      : board_(rules),
        table_(table),
        waiter_seeds_(waiter_seeds),
        is_over_(mover_seeds == 0 || (waiter_seeds == 0 && rules.ending() == Ending::either)),
        quiet_moves_(quiet_moves),
        waiter_rows_(table.ranks().rows(waiter_seeds)) {}

  [[nodiscard]] bool is_over() const { return is_over_; }

  void fill(std::uint64_t row, Tile tile, std::int8_t* line) {
    if (is_over_) {
      const int sweep = board_.holdings({row, waiter_rows_[0]}, PackedKalah::seeds_in(row) + waiter_seeds_);
      std::fill(line + tile.begin, line + tile.end, static_cast<std::int8_t>(sweep));
      return;
    }
    Best best;
    std::fill_n(best.begin(), tile.end - tile.begin, kWorstValue);
    for (int index = 0; index < board_.pits(); ++index) {
      if (seeds_at(row, 8 * index) != 0) try_move(row, index, tile, best);
    }
    std::copy_n(best.begin(), tile.end - tile.begin, line + tile.begin);
  }

 private:
  using Best = std::array<int, kTileRows>;

  // What a move makes of a row of the waiter.
  struct Image {
    std::uint32_t rank : 24;
    std::uint32_t outcome : 8;  // 0 for no capture, or else 1 and the seeds that the row lost
  };
  using RowMap = std::vector<Image>;

  // The children that have one outcome. That of the image of rank r is at first[r * stride].
  struct Children {
    const std::int8_t* first;
    std::uint32_t stride;
    int gain;
  };

  // `own` is the mover's row after the move, with its gain in the store.
  [[nodiscard]] Children children_of(std::uint64_t own, int waiter_seeds, bool again) const {
    const RowRanks& ranks = table_.ranks();
    const int own_seeds = PackedKalah::seeds_in(own);
    const std::size_t rank = ranks.rank(own & Sowing::kPitMask);
    const int gain = PackedKalah::store(own);
    if (again) return {table_.block(own_seeds, waiter_seeds) + rank * ranks.count(waiter_seeds), 1, gain};
    return {table_.block(waiter_seeds, own_seeds) + rank, static_cast<std::uint32_t>(ranks.count(own_seeds)), gain};
  }

  void try_move(std::uint64_t row, int index, Tile tile, Best& best) {
    const Sowing& sowing = board_.sowing(row, index);
    const std::uint64_t own = row + sowing.add_own;
    const int at_stake = seeds_at(own, sowing.own_shift);
    const bool may_capture = at_stake >= sowing.own_least && at_stake <= sowing.own_least + sowing.own_span;
    const bool is_left_out = quiet_moves_ == QuietMoves::left_out && PackedKalah::store(own) == 0;
    if (is_left_out && !may_capture) return;

    const int waiter_seeds = waiter_seeds_ + PackedKalah::seeds_in(sowing.add_other);
    std::array<Children, Tablebase::kMostSeeds + 2> outcomes;
    static constexpr std::int8_t kNoChild = 0;
    outcomes[0] = is_left_out ? Children{&kNoChild, 0, kWorstValue} : children_of(own, waiter_seeds, sowing.extra_move);
    const Image* images = map_of(row, index, may_capture).data() + tile.begin;
    const std::size_t count = tile.end - tile.begin;
    if (!may_capture) {
      const auto [first, stride, gain] = outcomes[0];
      const int sign = sowing.extra_move ? 1 : -1;
      for (std::size_t i = 0; i < count; ++i) {
        best[i] = std::max(best[i], gain + sign * first[std::size_t{images[i].rank} * stride]);
      }
      return;
    }

    const auto stake = static_cast<std::uint64_t>(at_stake);
    const std::uint64_t emptied = own - (stake << sowing.own_shift) + (stake << Sowing::kStoreShift);
    for (int lost = 0; lost <= waiter_seeds; ++lost) {
      outcomes[1 + lost] = children_of(emptied, waiter_seeds - lost, false);
      outcomes[1 + lost].gain += lost;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const auto [first, stride, gain] = outcomes[images[i].outcome];
      best[i] = std::max(best[i], gain - first[std::size_t{images[i].rank} * stride]);
    }
  }

  // Moves share a map if they add the same to the waiter's row and may capture the same pit of it.
  const RowMap& map_of(std::uint64_t row, int index, bool may_capture) {
    const RowMap*& known = maps_by_move_[index][seeds_at(row, 8 * index)][may_capture ? 1 : 0];
    if (known != nullptr) return *known;
    const Sowing& sowing = board_.sowing(row, index);
    RowMap& map = maps_[{sowing.add_other, may_capture ? sowing.other_shift : -1, may_capture ? sowing.other_span : 0}];
    known = &map;
    if (!map.empty()) return map;
    map.reserve(waiter_rows_.size());
    for (const std::uint64_t before : waiter_rows_) {
      std::uint64_t own = row;
      std::uint64_t other = before;
      const bool captures = sowing.apply(own, other) > 0;
      const int outcome = captures ? 1 + seeds_at(before + sowing.add_other, sowing.other_shift) : 0;
      map.push_back({static_cast<std::uint32_t>(table_.ranks().rank(other)), static_cast<std::uint32_t>(outcome)});
    }
    return map;
  }

  PackedBoard board_;
  const Tablebase& table_;
  int waiter_seeds_;
  bool is_over_;
  QuietMoves quiet_moves_;
  std::vector<std::uint64_t> waiter_rows_;
  std::map<std::tuple<std::uint64_t, int, int>, RowMap> maps_;
  // [pit - 1][its seeds][whether it may capture]
  std::array<std::array<std::array<const RowMap*, 2>, Tablebase::kMostSeeds + 1>, PackedKalah::kMaxPits>
      maps_by_move_{};
};

// A sowing within a row, between two ranks. It is quiet unless the waiter has seeds in the bits of `facing_pit`.
struct QuietMove {
  std::uint32_t from;
  std::uint32_t to;
  std::uint64_t facing_pit;
};

std::vector<QuietMove> quiet_moves_of(const PackedBoard& board, const RowRanks& ranks,
                                      const std::vector<std::uint64_t>& rows, Tile tile) {
  std::vector<QuietMove> moves;
  for (int index = 0; index < board.pits(); ++index) {
    for (std::size_t from = tile.begin; from < tile.end; ++from) {
      const std::uint64_t row = rows[from];
      if (seeds_at(row, 8 * index) == 0) continue;
      const Sowing& sowing = board.sowing(row, index);
      const auto gains_against = [&](std::uint64_t other) {
        std::uint64_t own = row;
        sowing.apply(own, other);
        return PackedKalah::store(own) > 0;
      };
      if (gains_against(0)) continue;
      const std::uint64_t facing_pit = gains_against(kOneInEachByte) ? std::uint64_t{0xFF} << sowing.other_shift : 0;
      const std::size_t to = ranks.rank(row + sowing.add_own);
      moves.push_back({static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to), facing_pit});
    }
  }
  return moves;
}

}  // namespace

void build_block_pair(const RuleSet& rules, const Tablebase& table, int few, int many, std::span<std::int8_t> level) {
  assert(few <= many && few + many == table.seeds());
  const std::vector<std::uint64_t> few_rows = table.ranks().rows(few);
  const std::vector<std::uint64_t> many_rows = table.ranks().rows(many);
  std::int8_t* const block_a = &level[table.block(few, many) - level.data()];
  std::int8_t* const block_b = &level[table.block(many, few) - level.data()];

  LineFiller filler_b(rules, table, many, few, LineFiller::QuietMoves::left_out);
  for (const Tile tile : tiles_of(few_rows.size())) {
    throw_if_interrupted();
    for (std::size_t b = 0; b < many_rows.size(); ++b) filler_b.fill(many_rows[b], tile, block_b + b * few_rows.size());
  }

  LineFiller filler_a(rules, table, few, many, LineFiller::QuietMoves::tried);
  for (const Tile tile : tiles_of(many_rows.size())) {
    throw_if_interrupted();
    std::vector<QuietMove> quiet_moves;
    if (!filler_b.is_over()) quiet_moves = quiet_moves_of(PackedBoard(rules), table.ranks(), many_rows, tile);
    for (std::size_t a = 0; a < few_rows.size(); ++a) {
      std::int8_t* const line = block_a + a * many_rows.size();
      const std::uint64_t waiter = few_rows[a];
      const std::size_t stride = few_rows.size();
      filler_a.fill(waiter, tile, line);
      for (const QuietMove& move : quiet_moves) {
        const int if_quiet = -line[move.to];
        const int value = (waiter & move.facing_pit) == 0 ? if_quiet : kWorstValue;
        std::int8_t& entry = block_b[move.from * stride + a];
        entry = static_cast<std::int8_t>(std::max<int>(entry, value));
      }
    }
  }
}

}  // namespace pitlog
