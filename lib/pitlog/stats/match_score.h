// The score of a match or a tournament, and what would make it misleading: forfeits and repeated games.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/stats/sprt.h"
#include "pitlog/support/digest.h"

namespace pitlog {

/// Of the rules, the start and the first `plies` plies.
Digest digest_of_line(const Record& game, std::size_t plies);

/// Forfeit or time, if it ended so.
std::optional<Termination> fault_in(const Record& game);

/// What the score needs of a game.
struct MatchGame {
  explicit MatchGame(const Record& game);

  Result result;
  Digest line;
  std::array<bool, 2> has_chosen_move{};  ///< by side
  std::optional<Termination> fault;       ///< the loser's: forfeit or time
  std::string reason;
};

/// So many games in a row, lost without a move, show a bot that is broken and not one that is weak.
constexpr std::uint64_t kAbsencesOfBrokenBot = 10;

struct Entrant {
  std::string name;
  Tally record{};            ///< of all its games, as if it had been South
  HalfPoints by_new_game{};  ///< without the repeats
  std::uint64_t forfeits = 0;
  std::uint64_t losses_on_time = 0;
  std::string first_reason{};  ///< for any of those
  bool has_moved = false;
  /// Games lost by a fault before its first move: those that came last, and the most that came in a row.
  std::uint64_t latest_absences = 0;
  std::uint64_t most_absences = 0;

  [[nodiscard]] std::uint64_t faults() const { return forfeits + losses_on_time; }
};

/// The places of a game's players among the entrants, South's first.
using Seats = std::array<std::size_t, 2>;

class MatchScore {
 public:
  MatchScore(const std::vector<std::string>& names, std::optional<Sprt> test);

  /// If two entrants play an opening from both sides, those two games have the same `pair`.
  void add(const Seats& seats, const MatchGame& game, std::optional<std::uint64_t> pair);

  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  [[nodiscard]] const Tally& total() const { return total_; }
  [[nodiscard]] const std::map<Seats, Tally>& by_seats() const { return by_seats_; }
  /// Games that differ in their seats, their moves or their result.
  [[nodiscard]] std::uint64_t distinct() const { return games_seen_.size(); }
  /// Against its opponents, and by pairs if nearly all games have one. A game or a pair that is repeated tells nothing
  /// new, and counts once.
  [[nodiscard]] std::optional<Estimate> elo_of(std::size_t entrant) const;

  /// The first entrant's half points in the distinct pairs.
  [[nodiscard]] const HalfPoints& pairs() const { return pairs_; }
  /// Finished games that lack the other of their pair.
  [[nodiscard]] std::size_t unpaired() const { return half_pairs_.size(); }
  /// How many of the latest games had all been played before.
  [[nodiscard]] std::uint64_t repeats_in_a_row() const { return repeats_in_a_row_; }
  /// Whoever has lost by a fault and never made a move, or has broken down. Such results say nothing about strength.
  [[nodiscard]] const Entrant* absentee() const;

  [[nodiscard]] const std::optional<Sprt>& test() const { return test_; }
  /// As Sprt::verdict, but nothing while there is an absentee.
  [[nodiscard]] std::optional<bool> verdict() const;

 private:
  struct HalfPair {
    int half_points;  // the first entrant's
    Digest game;
  };

  void add_to_pair(std::uint64_t pair, const HalfPair& half);

  std::optional<Sprt> test_;
  std::vector<Entrant> entrants_;
  Tally total_;
  std::map<Seats, Tally> by_seats_;
  DigestSet games_seen_;
  DigestSet pairs_seen_;
  HalfPoints pairs_{};
  std::map<std::uint64_t, HalfPair> half_pairs_;
  std::uint64_t repeats_in_a_row_ = 0;
};

}  // namespace pitlog
