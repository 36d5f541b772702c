// An order by a seed.
#pragma once

#include <vector>

#include "pitlog/support/random.h"

namespace pitlog {

/// Fisher and Yates's. std::shuffle may give another order with another library.
template <class Item>
void shuffle_by_seed(std::vector<Item>& items, std::uint64_t seed) {
  Random random(seed);
  for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[random.below(left)]);
}

}  // namespace pitlog
