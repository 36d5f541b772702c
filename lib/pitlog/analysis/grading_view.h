// What grading stored games came to, for people and as JSON.
#pragma once

#include <cstdint>
#include <optional>

#include "pitlog/render/game_view.h"
#include "pitlog/render/page.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

struct PlyCounts {
  std::uint64_t plies = 0;
  std::uint64_t mistakes = 0;
  std::uint64_t decisive = 0;
};

struct GradingCounts {
  std::uint64_t games = 0;
  std::uint64_t graded = 0;      ///< in this run
  std::uint64_t improved = 0;    ///< games whose estimates this run made anew, with more time
  std::uint64_t improvable = 0;  ///< games that another run would improve
  PlyCounts proved;
  PlyCounts estimated;
  std::optional<GameView> only_game;  ///< if there is just one
};

void show_grading(Page& page, const GradingCounts& counts);
void write_grading(JsonWriter& json, const GradingCounts& counts);

}  // namespace pitlog
