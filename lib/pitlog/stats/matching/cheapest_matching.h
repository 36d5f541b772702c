// Matching in a general graph, by LEMON. Its headers are not C++20, so this folder alone is compiled as C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace pitlog {

struct CostedPair {
  std::size_t one;
  std::size_t other;
  std::int64_t cost;  ///< not negative
};

/// As many of `possible` as can be chosen with no node in two, and of such choices the cheapest. Nodes count from 0.
std::vector<CostedPair> cheapest_matching(std::size_t nodes, const std::vector<CostedPair>& possible);

}  // namespace pitlog
