#include "pitlog/identity/occasions.h"

#include <algorithm>

namespace pitlog {
namespace {

constexpr std::int64_t kGamesInBlock = 1024;
constexpr std::size_t kMostBlocksKept = 64;

}  // namespace

bool Occasions::is_told(std::size_t position) {
  if (log_[position].occasion == 0) return false;
  if (!has_counted_) {
    has_counted_ = true;
    std::vector<std::uint32_t> all;
    all.reserve(log_.size());
    for (const Outline& record : log_) all.push_back(record.occasion);
    std::ranges::sort(all);
    for (std::size_t i = kFewGames; i < all.size(); ++i) {
      if (all[i] == all[i - kFewGames] && (crowded_.empty() || crowded_.back() != all[i])) crowded_.push_back(all[i]);
    }
  }
  return !std::ranges::binary_search(crowded_, std::uint32_t{log_[position].occasion});
}

const Occasions::Block& Occasions::block(std::int64_t index) {
  const auto [found, is_new] = blocks_.try_emplace(index);
  if (!is_new) return found->second;
  Statement row =
      sql_.query("SELECT id, date, min(south_id, north_id), max(south_id, north_id) FROM game WHERE id BETWEEN ? AND ?",
                 index * kGamesInBlock, std::min(last_game_, (index + 1) * kGamesInBlock - 1));
  while (row.step()) {
    const Key key{row.integer(1), row.integer(2), row.integer(3)};
    found->second.by_game.emplace_hint(found->second.by_game.end(), row.integer(0), key);
    ++found->second.counts[key];
  }
  return found->second;
}

bool Occasions::is_told(std::size_t position, std::int64_t game) {
  if (!is_told(position)) return false;
  if (log_[position].has_time) return true;
  if (blocks_.size() > kMostBlocksKept) blocks_.clear();
  const std::int64_t index = game / kGamesInBlock;
  const auto& by_game = block(index).by_game;
  const auto own = by_game.find(game);
  if (own == by_game.end()) return true;  // it is deleted
  std::size_t count = 0;
  for (std::int64_t near = index - 1; near <= index + 1; ++near) {
    const auto& counts = block(near).counts;
    if (const auto found = counts.find(own->second); found != counts.end()) count += found->second;
  }
  return count <= kFewGames;
}

}  // namespace pitlog
