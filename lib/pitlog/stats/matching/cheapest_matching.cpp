#include "pitlog/stats/matching/cheapest_matching.h"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <algorithm>
#include <cassert>

namespace pitlog {

// LEMON finds the heaviest matching. Each pair weighs so much less its cost that one more pair outweighs any saving.
// NOLINTBEGIN(clang-analyzer-optin.cplusplus.VirtualCall): the destructors of its maps make one on purpose
std::vector<CostedPair> cheapest_matching(std::size_t nodes, const std::vector<CostedPair>& possible) {
  using Graph = lemon::SmartGraph;
  std::int64_t dearest = 0;
  for (const CostedPair& pair : possible) dearest = std::max(dearest, pair.cost);
  const auto count = static_cast<std::int64_t>(nodes) + 1;
  assert(dearest < INT64_MAX / 16 / count);  // LEMON's sums of weights must fit
  const std::int64_t weight_of_a_pair = (dearest + 1) * count;

  Graph graph;
  Graph::EdgeMap<std::int64_t> weights(graph);
  for (std::size_t i = 0; i < nodes; ++i) graph.addNode();
  const auto node = [](std::size_t number) { return Graph::nodeFromId(static_cast<int>(number)); };
  for (const CostedPair& pair : possible) {
    weights.set(graph.addEdge(node(pair.one), node(pair.other)), weight_of_a_pair - pair.cost);
  }
  lemon::MaxWeightedMatching<Graph, Graph::EdgeMap<std::int64_t>> matching(graph, weights);
  matching.run();

  std::vector<CostedPair> chosen;
  for (const CostedPair& pair : possible) {
    if (matching.mate(node(pair.one)) == node(pair.other)) chosen.push_back(pair);
  }
  return chosen;
}
// NOLINTEND(clang-analyzer-optin.cplusplus.VirtualCall)

}  // namespace pitlog
