#include "pitlog/store/index/selection.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "pitlog/support/ascii.h"

namespace pitlog::index {

Selection::Selection(const Connection& sql, PageReader& reader, const Part& part, const Filter& filter,
                     const FilterBounds& bounds, const BatchNeeds& needs)
    : sql_(sql),
      part_(part),
      filter_(filter),
      bounds_(bounds),
      needs_(needs),
      reader_(sql, reader, part.pages, part.header),
      is_ruled_out_(!may_pass(bounds.all) || (filter.shape && !filter.shape->fits(part.rules))) {
  assert(filter.is_served_by_index());
  if (is_ruled_out_) return;
  if (needs.takes_totals && is_whole()) totals_ = reader_.read_totals();
  if (!totals_.empty()) return;
  for (const std::vector<GameColumn>& names : {columns_to_judge_by(), needs.columns}) {
    for (const GameColumn name : names) {
      if (!columns_[name].is_loaded()) columns_[name] = reader_.read(name);
    }
  }
  if (filter.shape || (needs.events && !is_whole())) {
    const std::size_t begin = part.header.blocks_at();
    if (begin > part.header.columns_at) ByteReader({}, sql).fail();
    blocks_.reserve(part.header.columns_at - begin);
    reader.read(part.pages, begin, part.header.columns_at - begin, blocks_);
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
  const MoveKind kind = facts_of(part_.rules).moves;
  std::vector<Move> line;
  ByteReader bytes(blocks_, sql_);
  for (std::size_t place = 0; !bytes.done(); ++place) {
    const BlockGame game = bytes.game(kind);
    if (place >= passes_.size() || game.shared > line.size()) bytes.fail();
    if (line.size() < game.plies) line.resize(game.plies);
    // A game that does not pass may still share its moves with one that does.
    with_codec(kind, [&]<class Codec>(Codec) {
      for (std::size_t i = game.shared; i < game.plies; ++i) line[i] = Codec::unpack(game.rest.data(), i - game.shared);
    });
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
  if (!totals_.empty()) return;
  passes_.assign(part_.header.games, is_ruled_out_ ? 0 : 1);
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
  batch.totals = totals_;
  batch.size = part_.header.games;
  if (!totals_.empty()) return;
  // Each place is written, and is written over by the next unless its game passes. That takes no branch.
  thread_local std::vector<std::uint32_t> places;
  places.resize(passes_.size() + 1);
  std::size_t count = 0;
  for (std::size_t place = 0; place < passes_.size(); ++place) {
    places[count] = static_cast<std::uint32_t>(place);
    count += passes_[place];
  }
  batch.size = count;
  for (const GameColumn name : needs_.columns) {
    const ColumnView values = columns_[name].view();
    batch.columns[name].resize(count);
    std::transform(places.data(), places.data() + count, batch.columns[name].begin(),
                   [values](std::uint32_t place) { return values[place]; });
  }
  if (!needs_.events) return;
  Replayer replayer;
  for_each_passing_game([&](std::size_t /*place*/, const FastestBoard& start, std::span<const Move> moves,
                            Result result) { replayer.replay(start, moves, result); });
  batch.events = is_whole() ? reader_.events() : replayer.events();
}

}  // namespace pitlog::index
