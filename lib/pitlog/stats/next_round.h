// Pairs the next round of a tournament. docs/tournaments.md states the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/stats/rounds.h"

namespace pitlog {

enum class PairingSystem { swiss, round_robin };
constexpr std::array<std::string_view, 2> kPairingSystems{"swiss", "round-robin"};
std::optional<PairingSystem> pairing_system_named(std::string_view name);

struct RoundRequest {
  Filter filter;  ///< it names the event, which may have no games yet
  /// Who is present, the strongest first. Empty for those who were.
  std::vector<std::string> players;
  /// By default that of the event's games, or else Swiss.
  std::optional<PairingSystem> system;
};

struct NextRound {
  std::string event;
  RuleSet rules;
  PairingSystem system{};
  int round = 0;
  /// South and North, the leaders first. A bye comes last, and has an empty North.
  std::vector<std::array<std::string, 2>> pairs;
  std::vector<std::string> left_out;  ///< who has played in the event, or is present, and is in no pair
  std::size_t unfinished = 0;         ///< games of the event, which were taken for draws

  /// To be stored: a pair has no result yet, and a bye is a win.
  [[nodiscard]] std::vector<Record> games() const;
};

/// Names are parted by line ends or semicolons if there are any, and otherwise by commas.
std::vector<std::string> parse_player_list(std::string_view text);

/// Throws Error if no round can be paired.
NextRound pair_next_round(const Connection& sql, const RoundRequest& request);

}  // namespace pitlog
