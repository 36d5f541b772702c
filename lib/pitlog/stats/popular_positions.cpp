#include "pitlog/stats/popular_positions.h"

#include <queue>
#include <set>
#include <utility>

#include "pitlog/solve/solver.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

constexpr int kRounds = 60;
constexpr std::size_t kFirstRoundSize = 16;

// A position that waits to be looked up. Of those with equally many games, the one found first is the greater.
struct Candidate {
  std::uint64_t games;
  std::size_t index;

  bool operator<(const Candidate& other) const {
    return games != other.games ? games < other.games : index > other.index;
  }
};

}  // namespace

// They are asked for in rounds, since games outside the index are replayed for each.
PopularPositions popular_positions(const Connection& sql, const Filter& filter, std::size_t most_rows) {
  PositionSearch search(sql, filter);
  std::vector<Position> known{Position(*filter.rules)};
  std::set<std::string> seen{known[0].text()};
  std::priority_queue<Candidate> waiting;
  waiting.push({0, 0});
  std::vector<OpeningNode> nodes;
  std::size_t used = 0;
  Progress progress(say("openings"), say("positions"));
  for (int round = 0; round < kRounds && used < most_rows && !waiting.empty(); ++round) {
    const std::size_t round_size = kFirstRoundSize + nodes.size() / 3;
    std::vector<Position> asked;
    while (!waiting.empty() && asked.size() < round_size) {
      asked.push_back(known[waiting.top().index]);
      waiting.pop();
    }
    const std::vector<Visits> found = search.find(asked);
    for (std::size_t i = 0; i < asked.size() && used < most_rows; ++i) {
      const OpeningNode& node = nodes.emplace_back(make_node(asked[i], found[i], {}));
      used += 1 + node.rows.size();
      for (const OpeningRow& row : node.rows) {
        const Position next = after_move(node.position, row.move);
        const bool is_new = seen.insert(next.text()).second;
        if (!is_new) continue;
        waiting.push({row.tally.games(), known.size()});
        known.push_back(next);
      }
    }
    progress.update(nodes.size(), static_cast<double>(used) / static_cast<double>(most_rows));
  }
  const bool are_all = nodes.size() == known.size();
  return {std::move(nodes), are_all};
}

}  // namespace pitlog
