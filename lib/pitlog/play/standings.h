// The running score of a plan's games, and whether they should go on.
#pragma once

#include <vector>

#include "pitlog/play/plan.h"
#include "pitlog/render/page.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

class Standings {
 public:
  explicit Standings(const Plan& plan);

  /// `game` is the plan's game `index`.
  void add(std::uint64_t index, const MatchGame& game);

  [[nodiscard]] const MatchScore& score() const { return score_; }
  /// Whether nothing new is being played, or the plan's test has its answer or will never get one.
  [[nodiscard]] bool should_stop() const;

  void show(Page& page) const;
  void write(JsonWriter& json) const;

  std::uint64_t kept = 0;  ///< the games that an earlier run of the tournament has played

 private:
  [[nodiscard]] bool plays_nothing_new() const;
  [[nodiscard]] std::vector<std::size_t> places() const;

  const Plan& plan_;
  MatchScore score_;
};

}  // namespace pitlog
