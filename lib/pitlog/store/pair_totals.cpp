// Packed, a grid is a run of the index's numbers: the first and last id of its rows and of its columns, and then for
// each cell its four counts and its lead.
#include "pitlog/store/pair_totals.h"

#include <algorithm>

namespace pitlog {
namespace {

std::int64_t lead_in(const ColumnBatch& batch, std::size_t game) {
  const PackedOutcome outcome = batch.outcome(game);
  const std::int64_t lead = outcome.margin().value_or(0) + batch.columns[GameColumn::stated_lead][game];
  return outcome.result() == Result::unfinished ? 0 : lead;
}

// So that a small negative number takes few bytes too.
std::uint64_t zigzag(std::int64_t number) {
  return static_cast<std::uint64_t>(number) << 1 ^ (number < 0 ? UINT64_MAX : 0);
}
std::int64_t from_zigzag(std::uint64_t bits) { return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1))); }

}  // namespace

PairTotals::Span PairTotals::Span::of(std::span<const std::int64_t> values) {
  Span span{values[0], values[0]};
  for (const std::int64_t value : values) span = {std::min(span.first, value), std::max(span.last, value)};
  return span;
}

double PairTotals::Span::size() const {
  return static_cast<double>(static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first)) + 1;
}

bool PairTotals::fit_grid(const Frame& frame, std::size_t most_cells) {
  if (!grid_.empty() && frame_.rows.holds(frame.rows) && frame_.columns.holds(frame.columns)) return true;
  if (frame.cells() > static_cast<double>(most_cells)) return false;
  empty_grid();
  frame_ = frame;
  grid_.resize(static_cast<std::size_t>(frame.cells()));
  return true;
}

void PairTotals::empty_grid() {
  if (grid_.empty()) return;
  std::vector<PairTotal>& list = lists_.emplace_back();
  list.reserve(grid_.size());
  auto cell = grid_.begin();
  for (std::int64_t row = 0; cell != grid_.end(); ++row) {
    for (std::int64_t column = 0; column < frame_.width(); ++column, ++cell) {
      if (cell->results.games() == 0) continue;
      list.push_back({frame_.rows.first + row, frame_.columns.first + column, cell->results, cell->lead});
    }
  }
  grid_.clear();
}

void PairTotals::add(const ColumnBatch& batch, std::span<const std::int64_t> rows,
                     std::span<const std::int64_t> columns) {
  if (!fit_grid({Span::of(rows), Span::of(columns)}, batch.size)) {
    std::vector<PairTotal>& list = lists_.emplace_back();
    list.reserve(batch.size);
    for (std::size_t game = 0; game < batch.size; ++game) {
      list.push_back({rows[game], columns[game], {}, lead_in(batch, game)});
      list.back().results.add(batch.outcome(game).result());
    }
    return;
  }
  const Frame frame = frame_;
  for (std::size_t game = 0; game < batch.size; ++game) {
    GridCell& cell = grid_[frame.cell_of(rows[game], columns[game])];
    cell.results.add(batch.outcome(game).result());
    cell.lead += lead_in(batch, game);
  }
}

bool PairTotals::append_to(std::string& bytes, std::size_t most_cells) const {
  if (grid_.empty() || grid_.size() > most_cells) return false;
  for (const std::int64_t end : {frame_.rows.first, frame_.rows.last, frame_.columns.first, frame_.columns.last}) {
    index::put_number(bytes, zigzag(end));
  }
  for (const auto& [results, lead] : grid_) {
    for (const std::uint32_t count : {results.south, results.draws, results.north, results.unfinished}) {
      index::put_number(bytes, count);
    }
    index::put_number(bytes, zigzag(lead));
  }
  return true;
}

void PairTotals::add_packed(index::ByteReader& bytes) {
  Frame packed;
  for (std::int64_t* end : {&packed.rows.first, &packed.rows.last, &packed.columns.first, &packed.columns.last}) {
    *end = from_zigzag(bytes.number());
  }
  const bool is_in_order = packed.rows.first <= packed.rows.last && packed.columns.first <= packed.columns.last;
  if (!is_in_order || !fit_grid(packed, bytes.left())) bytes.fail();
  index::ByteReader cells = bytes;  // a copy can stay in registers
  for (std::int64_t row = 0; row <= packed.rows.last - packed.rows.first; ++row) {
    const std::span line(&grid_[frame_.cell_of(packed.rows.first + row, packed.columns.first)], packed.width());
    for (GridCell& cell : line) {
      cell.results.south += static_cast<std::uint32_t>(cells.number());
      cell.results.draws += static_cast<std::uint32_t>(cells.number());
      cell.results.north += static_cast<std::uint32_t>(cells.number());
      cell.results.unfinished += static_cast<std::uint32_t>(cells.number());
      cell.lead += from_zigzag(cells.number());
    }
  }
  bytes.take(bytes.left() - cells.left());
}

void PairTotals::merge(PairTotals&& other) {
  if (grid_.empty()) {
    frame_ = other.frame_;
    grid_ = std::exchange(other.grid_, {});
  } else if (frame_ == other.frame_) {
    for (std::size_t cell = 0; cell < other.grid_.size(); ++cell) {
      grid_[cell].results += other.grid_[cell].results;
      grid_[cell].lead += other.grid_[cell].lead;
    }
    other.grid_.clear();
  }
  other.empty_grid();
  std::ranges::move(other.lists_, std::back_inserter(lists_));
}

const std::vector<std::vector<PairTotal>>& PairTotals::lists() {
  empty_grid();
  return lists_;
}

void PlayerTotals::add(const ColumnBatch& batch, bool with_months, const Connection& sql) {
  if (!batch.totals.empty()) {
    index::ByteReader bytes(batch.totals, sql);
    by_players.add_packed(bytes);
    if (!with_months) return;
    for (PairTotals& months : by_month) months.add_packed(bytes);
    return;
  }
  const std::vector<std::int64_t>& south = batch.columns[GameColumn::south];
  const std::vector<std::int64_t>& north = batch.columns[GameColumn::north];
  by_players.add(batch, south, north);
  if (!with_months) return;
  std::vector<std::int64_t> months(batch.size);
  std::ranges::transform(batch.columns[GameColumn::date], months.begin(),
                         [](std::int64_t date) { return month_number(month_of(date)); });
  by_month[0].add(batch, south, months);
  by_month[1].add(batch, north, months);
}

void PlayerTotals::merge(PlayerTotals&& other) {
  by_players.merge(std::move(other.by_players));
  by_month[0].merge(std::move(other.by_month[0]));
  by_month[1].merge(std::move(other.by_month[1]));
}

std::string PlayerTotals::packed(const ColumnBatch& batch, const Connection& sql) {
  constexpr std::size_t kGamesForCell = 4;
  PlayerTotals totals;
  totals.add(batch, /*with_months=*/true, sql);
  std::string bytes;
  for (const PairTotals* each : {&totals.by_players, &totals.by_month.front(), &totals.by_month.back()}) {
    if (!each->append_to(bytes, batch.size / kGamesForCell)) return "";
  }
  return bytes;
}

}  // namespace pitlog
