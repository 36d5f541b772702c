#include "pitlog/store/index/position_filter.h"

#include <algorithm>
#include <cstring>
#include <iterator>

namespace pitlog::index {
namespace {

Blocks without(const Blocks& blocks, const Blocks& others) {
  Blocks rest;
  std::ranges::set_difference(blocks, others, std::back_inserter(rest));
  return rest;
}

}  // namespace

FilterPlan FilterPlan::of(const RuleSet& rules) {
  constexpr std::size_t kFewMoves = 7;
  if (Position(rules).legal_moves().size() <= kFewMoves) return {.bits_per_position = 6, .plies_ahead = 3};
  return {.bits_per_position = 10, .plies_ahead = 1};  // about 2% of blocks pass in vain, before the search
}

void FilterReader::load() {
  loaded_ = reader_.read(part_.pages, part_.header.filter_at(), part_.header.blocks_at() - part_.header.filter_at());
}

Blocks FilterReader::holding(std::uint64_t hash, const Blocks& blocks) const {
  if (blocks.empty()) return {};
  const FilterKey key(hash, part_.header.filter_words);
  const std::size_t offset = kFilterWordBytes * (std::size_t{key.word} * part_.header.blocks + blocks.front());
  const std::size_t size = kFilterWordBytes * (blocks.back() - blocks.front() + 1);
  const PaddedBytes read = loaded_ ? PaddedBytes() : reader_.read(part_.pages, part_.header.filter_at() + offset, size);
  const std::string_view row = loaded_ ? loaded_->view().substr(offset, size) : read.view();
  Blocks found;
  for (const std::uint32_t block : blocks) {
    std::uint64_t word = 0;
    std::memcpy(&word, &row[kFilterWordBytes * (block - blocks.front())], kFilterWordBytes);
    if ((word & key.bits) == key.bits) found.push_back(block);
  }
  return found;
}

Blocks FilterReader::leading_on(const Position& position, const Blocks& blocks, int plies) const {
  if (plies == 0 || blocks.empty() || position.over()) return blocks;
  Blocks dead_ends = blocks;  // as far as has been seen
  for (const Move move : position.legal_moves()) {
    Position next = position;
    next.play(move);
    if (!next.over()) dead_ends = without(dead_ends, leading_on(next, holding(next.hash(), dead_ends), plies - 1));
  }
  Blocks ending_here = dead_ends;
  for (const std::uint64_t mark : end_marks(position.hash())) ending_here = holding(mark, ending_here);
  return without(blocks, without(dead_ends, ending_here));
}

}  // namespace pitlog::index
