// What a database says of each student's bot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/stats/mistakes.h"
#include "pitlog/stats/performance.h"

namespace pitlog {

struct Marks {
  std::string player;
  /// Of the games that standings count.
  Performance performance = {};
  /// The first few games that it lost by a fault, each with another reason.
  std::vector<std::pair<std::int64_t, Record>> crashes = {};
  std::optional<PlayerMistakes> mistakes = {};  ///< if it has graded games
  std::vector<std::string> alike = {};
};

/// One for each of `players`, from the latest tournament among the `wanted` games, or else from them all. Throws Error
/// if the database has none of them, or grades of several games such as Kalah and Oware, whose losses cannot be one
/// mark.
std::vector<Marks> marks_of(const std::vector<std::string>& players, const Connection& sql, const Filter& wanted);

}  // namespace pitlog
