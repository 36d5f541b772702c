#include "pitlog/stats/openings.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "pitlog/rules/position_map.h"
#include "pitlog/stats/estimates.h"
#include "pitlog/stats/tree_size.h"
#include "pitlog/store/batch_scan.h"

namespace pitlog {
namespace {

// Rows that printing would show: a shared node is shown under each row that leads to it.
void check_size(const std::vector<OpeningNode>& tree) {
  std::vector<std::size_t> rows(tree.size());
  for (std::size_t i = tree.size(); i-- > 0;) {
    for (const OpeningRow& row : tree[i].rows) rows[i] += 1 + (row.next ? rows[*row.next] : 0);
    refuse_more_rows_than_can_be_shown(rows[i]);
  }
}

// Without a narrow filter, a few stretches spread over the ids stand for the whole at almost no cost. With one, the
// first games that are found do.
std::vector<std::int64_t> sample_of_likenesses(const Connection& sql, Filter filter) {
  constexpr std::int64_t kWindows = 4;
  constexpr std::int64_t kWindow = 400;
  constexpr std::size_t kSampleSize = kWindows * kWindow;
  const std::int64_t last = sql.number("SELECT max(id) FROM game").value_or(0);
  if (!filter.is_narrow() && last > kWindows * kWindow) {
    std::vector<IdRange> windows;
    for (std::int64_t i = 1; i <= kWindows; ++i) {
      windows.push_back({last / kWindows * i - kWindow + 1, last / kWindows * i});
    }
    filter.ids = IdRanges::of_ranges(std::move(windows));
  }
  std::vector<std::pair<std::int64_t, std::int64_t>> games;  // the id and the likeness
  const auto take = [&](const ColumnBatch& batch) {
    for (std::size_t game = 0; game < batch.size; ++game) {
      const std::int64_t likeness = batch.columns[GameColumn::likeness][game];
      if (likeness != kNoLikeness) games.emplace_back(batch.columns[GameColumn::id][game], likeness);
    }
    return games.size() < kSampleSize;
  };
  scan_batches(sql, filter, {.columns = {GameColumn::id, GameColumn::likeness}, .is_sample = true}, {.deliver = take});
  // In a batch, equal games stand together. So the sample goes by their ids.
  const auto end = games.begin() + static_cast<std::ptrdiff_t>(std::min(games.size(), kSampleSize));
  std::nth_element(games.begin(), end, games.end());
  std::vector<std::int64_t> likenesses;
  for (auto game = games.begin(); game != end; ++game) likenesses.push_back(game->second);
  return likenesses;
}

}  // namespace

// Scores rank by the low end of their interval, so that one win in one game is not the best.
double rank_of(const Tally& tally, Side mover, OpeningOrder order) {
  constexpr double kLast = -1e9;
  switch (order) {
    case OpeningOrder::games:
      return static_cast<double>(tally.games());
    case OpeningOrder::score:
      return score_estimate(tally, mover).value_or(Estimate{0, kLast, 0}).low;
    case OpeningOrder::margin:
      return mean_margin(tally, mover).value_or(kLast);
    case OpeningOrder::move:
      break;
  }
  return 0;
}

OpeningNode make_node(const Position& position, const Visits& visits, const OpeningOptions& options) {
  OpeningNode node{position, {}, {}, {}};
  for (const auto& [move, tally] : visits.by_move) {
    node.total += tally;
    if (move == Move()) {
      node.ended = tally;
    } else if (tally.games() >= options.min_games) {
      node.rows.push_back({move, tally, {}, {}});
    }
  }
  std::stable_sort(node.rows.begin(), node.rows.end(), [&](const OpeningRow& a, const OpeningRow& b) {
    return rank_of(a.tally, position.mover(), options.order) > rank_of(b.tally, position.mover(), options.order);
  });
  if (node.rows.size() > options.top) node.rows.resize(options.top);
  return node;
}

std::vector<OpeningNode> explore(PositionSearch& search, const Position& root, const OpeningOptions& options) {
  std::vector<OpeningNode> tree;
  std::vector<Position> level{root};
  const int deepest = options.depth.value_or(1);
  for (int depth = 1; depth <= deepest && !level.empty(); ++depth) {
    const std::size_t first = tree.size();
    std::vector<Visits> found = search.find(level);
    const std::vector<Visits> imposed =
        options.with_imposed ? std::vector<Visits>(level.size()) : search.find_imposed(level);
    for (std::size_t i = 0; i < level.size(); ++i) {
      found[i].leave_out(imposed[i]);
      tree.push_back(make_node(level[i], found[i], options));
      tree.back().imposed = imposed[i].games();
    }
    check_size(tree);
    if (depth == deepest) break;

    // The positions of the next level, each with the index that its node will have.
    level.clear();
    PositionMap<std::size_t> nodes;
    for (std::size_t i = first; i < tree.size(); ++i) {
      for (OpeningRow& row : tree[i].rows) {
        Position next = tree[i].position;
        next.play(row.move);
        const auto [known, added] = nodes.try_emplace(next, tree.size() + level.size());
        if (added) level.push_back(next);
        row.next = known->second;
      }
    }
  }
  return tree;
}

std::vector<OpeningLine> ways_to_nodes(const std::vector<OpeningNode>& tree) {
  std::vector<OpeningLine> ways(tree.size());
  for (std::size_t i = 0; i < tree.size(); ++i) {
    for (const OpeningRow& row : tree[i].rows) {
      if (row.next && row.tally.games() > ways[*row.next].tally.games()) ways[*row.next] = ways[i].followed_by(row);
    }
  }
  return ways;
}

std::vector<OpeningLine> deepest_lines(const std::vector<OpeningNode>& tree, int depth) {
  const std::vector<OpeningLine> ways = ways_to_nodes(tree);
  std::vector<OpeningLine> lines;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (std::ssize(ways[i].moves) + 1 != depth) continue;
    for (const OpeningRow& row : tree[i].rows) lines.push_back(ways[i].followed_by(row));
  }
  return lines;
}

double share_of_repeats(const Connection& sql, const Filter& filter) {
  constexpr std::size_t kFewestGames = 10;
  if (filter.distinct) return 0;
  const std::vector<std::int64_t> likenesses = sample_of_likenesses(sql, filter);
  if (likenesses.size() < kFewestGames) return 0;
  const std::unordered_set<std::int64_t> distinct(likenesses.begin(), likenesses.end());
  return 1 - static_cast<double>(distinct.size()) / static_cast<double>(likenesses.size());
}

}  // namespace pitlog
