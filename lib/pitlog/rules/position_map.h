// A hash table by position.
#pragma once

#include <unordered_map>

#include "pitlog/rules/position.h"

namespace pitlog {

struct PositionHash {
  std::size_t operator()(const Position& position) const { return position.hash(); }
};

template <class Value>
using PositionMap = std::unordered_map<Position, Value, PositionHash>;

}  // namespace pitlog
