// What has just been proved, in memory, in front of what a database knows.
#pragma once

#include "pitlog/rules/position_map.h"
#include "pitlog/solve/grades.h"

namespace pitlog {

class FreshProofs {
 public:
  /// `stored` may be empty.
  explicit FreshProofs(FindSolved stored) : stored_(std::move(stored)) {}
  FreshProofs(const FreshProofs&) = delete;
  FreshProofs& operator=(const FreshProofs&) = delete;

  [[nodiscard]] const PositionMap<Solved>& all() const { return fresh_; }

  const FindSolved find = [this](const Position& position) -> std::optional<Solved> {
    if (const auto found = fresh_.find(position); found != fresh_.end()) return found->second;
    return stored_ ? stored_(position) : std::nullopt;
  };
  const KeepSolved keep = [this](const Position& position, const Solved& solved) { fresh_[position] = solved; };

 private:
  FindSolved stored_;
  PositionMap<Solved> fresh_;
};

}  // namespace pitlog
