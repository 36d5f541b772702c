#include "pitlog/store/index/selection.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>

#include "pitlog/support/ascii.h"

namespace pitlog::index {

void list_passing(const Passes& passes, std::size_t first, std::size_t count, std::vector<std::uint32_t>& places) {
  constexpr std::size_t kAtOnce = 512;
  places.clear();
  std::array<std::uint32_t, kAtOnce> found{};
  for (std::size_t begin = first; begin < first + count; begin += kAtOnce) {
    // Each place is written, and is written over by the next unless its game passes. That takes no branch.
    std::size_t size = 0;
    for (std::size_t place = begin; place < std::min(begin + kAtOnce, first + count); ++place) {
      found[size] = static_cast<std::uint32_t>(place);
      size += passes[place];
    }
    places.insert(places.end(), found.data(), found.data() + size);
  }
}

Selection::Selection(const Connection& sql, PageReader& reader, const Stretch& stretch, const Filter& filter,
                     const FilterBounds& bounds, const BatchNeeds& needs)
    : sql_(sql),
      stretch_(stretch),
      part_(*stretch.part),
      filter_(filter),
      bounds_(bounds),
      needs_(needs),
      reader_(sql, reader, part_.pages, part_.header),
      is_ruled_out_(!may_pass(bounds.all) || (filter.shape && !filter.shape->fits(part_.rules))) {
  assert(filter.is_served_by_index());
  if (is_ruled_out_) return;
  if (needs.takes_totals && is_whole()) totals_ = reader_.read_totals();
  if (!totals_.view().empty()) return;
  for (const std::vector<GameColumn>& names : {columns_to_judge_by(), columns_to_gather()}) {
    for (const GameColumn name : names) {
      if (!columns_[name].is_loaded()) columns_[name] = reader_.read(name, stretch.first_game, stretch.games);
    }
  }
  if (filter.shape || (needs.overview && !is_whole())) {
    if (stretch.blocks_at > stretch.blocks_end) ByteReader({}, sql).fail();
    blocks_ = reader.read(part_.pages, stretch.blocks_at, stretch.blocks_end - stretch.blocks_at);
  }
}

bool Selection::may_pass(const std::vector<ColumnBound>& bounds) const {
  return std::ranges::all_of(bounds, [&](const ColumnBound& bound) {
    return reader_.packing(bound.column).may_have(bound.least, bound.most);
  });
}

std::vector<GameColumn> Selection::columns_to_judge_by() const {
  std::vector<GameColumn> names;
  for (const auto* bounds : {&bounds_.all, &bounds_.seatings.front(), &bounds_.seatings.back()}) {
    for (const ColumnBound& bound : *bounds) names.push_back(bound.column);
  }
  if (filter_.result || filter_.outcome || filter_.min_margin || filter_.max_margin)
    names.push_back(GameColumn::outcome);
  if (filter_.termination) names.push_back(GameColumn::termination);
  if (!part_.patched.empty()) names.push_back(GameColumn::id);
  return names;
}

std::vector<GameColumn> Selection::columns_to_gather() const {
  std::vector<GameColumn> names = needs_.columns;
  if (needs_.overview && !is_whole()) names.insert(names.end(), kCensusColumns.begin(), kCensusColumns.end());
  return names;
}

template <class Test>
void Selection::keep_if(GameColumn name, Passes& passes, Test test) const {
  // Copies, since a store through a pointer to bytes might change anything that is not.
  const ColumnView values = columns_[name].view();
  const std::span<std::uint8_t> flags = passes;
  for (std::size_t game = 0; game < flags.size(); ++game) flags[game] &= static_cast<std::uint8_t>(test(values[game]));
}

void Selection::keep_within(const std::vector<ColumnBound>& bounds, Passes& passes) const {
  for (const ColumnBound& bound : bounds) {
    // A value below the least wraps round to a great distance, so one comparison tests both ends.
    const auto least = static_cast<std::uint64_t>(bound.least);
    const std::uint64_t span = static_cast<std::uint64_t>(bound.most) - least;
    assert(bound.least <= bound.most);
    keep_if(bound.column, passes,
            [=](std::int64_t value) { return static_cast<std::uint64_t>(value) - least <= span; });
  }
}

void Selection::keep_either_seating() {
  Passes changed_sides = passes_;
  for (const std::size_t seating : {0, 1}) {
    Passes& passes = seating == 0 ? passes_ : changed_sides;
    keep_within(bounds_.seatings.at(seating), passes);
    if (!bounds_.results) continue;
    keep_if(GameColumn::outcome, passes, [wanted = bounds_.results->at(seating)](std::int64_t bits) {
      return PackedOutcome{static_cast<std::uint16_t>(bits)}.result() == wanted;
    });
  }
  std::ranges::transform(passes_, changed_sides, passes_.begin(), std::bit_or<std::uint8_t>());
}

void Selection::keep_by_outcome() {
  const bool needs_margin = filter_.min_margin || filter_.max_margin;
  keep_if(GameColumn::outcome, passes_, [&](std::int64_t bits) {
    const PackedOutcome outcome{static_cast<std::uint16_t>(bits)};
    if (filter_.result && outcome.result() != *filter_.result) return false;
    if (!outcome.margin()) return !needs_margin;
    const int lead = std::abs(*outcome.margin());
    return lead >= filter_.min_margin.value_or(0) && lead <= filter_.max_margin.value_or(INT_MAX);
  });
}

void Selection::keep_by_termination() {
  const std::string wanted = ascii_lower(*filter_.termination);
  std::vector<bool> is_wanted;
  for (const std::string& text : reader_.terminations())
    is_wanted.push_back(!text.empty() && equals_lower(text, wanted));
  keep_if(GameColumn::termination, passes_, [&](std::int64_t place) { return is_wanted.at(place); });
}

// Calls `visit` with the place, the start, the moves and the result of each, unless it is a bare result.
template <class Visit>
void Selection::for_each_passing_game(Visit visit) const {
  const FastestBoard usual_start = fastest(Position(part_.rules));
  std::vector<Move> line;
  ByteReader bytes(blocks_.view(), sql_);
  for (std::size_t place = 0; !bytes.done(); ++place) {
    const BlockGame game = bytes.game(part_.header.move_bits);
    if (place >= passes_.size() || game.shared > line.size()) bytes.fail();
    if (line.size() < game.plies) line.resize(game.plies);
    // A game that does not pass may still share its moves with one that does.
    for (std::size_t ply = game.shared; ply < game.plies; ++ply) line[ply] = game.rest[ply - game.shared];
    if (passes_[place] == 0) continue;
    const std::span<const Move> moves(line.data(), game.plies);
    if (game.set_up.empty()) {
      visit(place, usual_start, moves, game.outcome.result());
    } else {
      visit(place, fastest(Position::parse(part_.rules, game.set_up)), moves, game.outcome.result());
    }
  }
}

void Selection::keep_by_shape() {
  Passes with_shape(passes_.size());
  for_each_passing_game([&](std::size_t place, const FastestBoard& start, std::span<const Move> moves, Result) {
    with_shape[place] = first_ply_with(*filter_.shape, start, moves) ? 1 : 0;
  });
  passes_ = std::move(with_shape);
}

void Selection::select() {
  if (!totals_.view().empty()) return;
  passes_.assign(stretch_.games, is_ruled_out_ ? 0 : 1);
  if (is_ruled_out_) return;
  keep_within(bounds_.all, passes_);
  if (!bounds_.seatings[0].empty()) keep_either_seating();
  if (filter_.result || filter_.min_margin || filter_.max_margin) keep_by_outcome();
  if (filter_.termination) keep_by_termination();
  if (!part_.patched.empty()) {
    keep_if(GameColumn::id, passes_, [&](std::int64_t id) { return !std::ranges::binary_search(part_.patched, id); });
  }
  if (filter_.shape) keep_by_shape();
}

void Selection::gather(ColumnBatch& batch) const {
  batch.rule_set_id = part_.rule_set_id;
  batch.rules = part_.rules;
  batch.terminations = reader_.terminations();
  batch.totals = totals_.view();
  batch.size = stretch_.games;
  if (!totals_.view().empty()) return;
  thread_local std::vector<std::uint32_t> places;
  if (!is_whole()) {
    list_passing(passes_, 0, passes_.size(), places);
    batch.size = places.size();
  }
  if (batch.size == 0) return;
  for (const GameColumn name : columns_to_gather()) {
    const ColumnView values = columns_[name].view();
    batch.columns[name].resize(batch.size);
    const std::span<std::int64_t> gathered = batch.columns[name];
    if (is_whole()) {
      for (std::size_t place = 0; place < gathered.size(); ++place) gathered[place] = values[place];
    } else {
      std::ranges::transform(places, gathered.begin(), [values](std::uint32_t place) { return values[place]; });
    }
  }
  if (!needs_.overview) return;
  if (is_whole()) return reader_.give_overview(batch);
  Replayer replayer;
  for_each_passing_game([&](std::size_t /*place*/, const FastestBoard& start, std::span<const Move> moves,
                            Result result) { replayer.replay(start, moves, result); });
  batch.events = replayer.events();
  batch.census = Census::of(batch);
}

}  // namespace pitlog::index
