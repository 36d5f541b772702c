// How a set of games turned out.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "pitlog/rules/dispatch.h"

namespace pitlog {

/// South's final lead. Only a scored game that was played out has one: any other's score is just what its record says.
inline std::optional<int> final_margin(const RuleSet& rules, bool played_out, std::optional<Score> score) {
  if (!played_out || !facts_of(rules).scored || !score) return std::nullopt;
  return score->lead(Side::south);
}

/// Added to each margin that is stored, so that none is negative.
constexpr int kMarginBias = 1024;

/// How a game ended, and whether it began from a set-up.
struct PackedOutcome {
  static constexpr int kResultMask = 0b011;
  static constexpr int kSetUpBit = 0b100;
  static constexpr int kMarginShift = 3;  ///< bits 3-13 are South's lead + kMarginBias, or 0 if there is none

  std::uint16_t bits = 0;

  static PackedOutcome of(Result result, std::optional<int> margin, bool set_up) {
    const int set_up_bit = set_up ? kSetUpBit : 0;
    const int biased_margin = margin ? *margin + kMarginBias : 0;
    return {static_cast<std::uint16_t>(static_cast<int>(result) | set_up_bit | (biased_margin << kMarginShift))};
  }
  [[nodiscard]] Result result() const { return static_cast<Result>(bits & kResultMask); }
  [[nodiscard]] bool has_set_up() const { return (bits & kSetUpBit) != 0; }
  [[nodiscard]] std::optional<int> margin() const {
    const int biased_margin = bits >> kMarginShift;
    if (biased_margin == 0) return std::nullopt;
    return biased_margin - kMarginBias;
  }
};

struct Tally {
  std::uint64_t south = 0;
  std::uint64_t draws = 0;
  std::uint64_t north = 0;
  std::uint64_t unfinished = 0;
  std::uint64_t margins = 0;    ///< scored games that were played out
  std::int64_t margin_sum = 0;  ///< South's lead in those
  std::uint64_t rated = 0;      ///< games whose records give a rating. Only a search for a position counts them
  std::uint64_t rating_sum = 0;

  [[nodiscard]] std::uint64_t finished() const { return south + draws + north; }
  [[nodiscard]] std::uint64_t games() const { return finished() + unfinished; }
  [[nodiscard]] std::uint64_t wins(Side side) const { return side == Side::south ? south : north; }

  /// So many `games` that all ended so.
  void add(Result result, std::optional<int> margin = std::nullopt, std::uint64_t games = 1) {
    south += games * static_cast<std::uint64_t>(result == Result::south_wins);
    draws += games * static_cast<std::uint64_t>(result == Result::draw);
    north += games * static_cast<std::uint64_t>(result == Result::north_wins);
    unfinished += games * static_cast<std::uint64_t>(result == Result::unfinished);
    margins += games * static_cast<std::uint64_t>(margin.has_value());
    margin_sum += static_cast<std::int64_t>(games) * margin.value_or(0);
  }
  /// Of a game that was added. 0 is none.
  void add_rating(std::int64_t rating) {
    rated += static_cast<std::uint64_t>(rating != 0);
    rating_sum += static_cast<std::uint64_t>(rating);
  }
  [[nodiscard]] std::optional<std::uint64_t> mean_rating() const {
    return rated == 0 ? std::nullopt : std::optional((rating_sum + rated / 2) / rated);
  }
  Tally& operator+=(const Tally& other) {
    south += other.south;
    draws += other.draws;
    north += other.north;
    unfinished += other.unfinished;
    margins += other.margins;
    margin_sum += other.margin_sum;
    rated += other.rated;
    rating_sum += other.rating_sum;
    return *this;
  }
  /// `part` is of some of these games.
  Tally& operator-=(const Tally& part) {
    south -= part.south;
    draws -= part.draws;
    north -= part.north;
    unfinished -= part.unfinished;
    margins -= part.margins;
    margin_sum -= part.margin_sum;
    rated -= part.rated;
    rating_sum -= part.rating_sum;
    return *this;
  }
  friend bool operator==(const Tally&, const Tally&) = default;
};

/// The games that reached a position, by what was played at their first visit.
struct Visits {
  /// Move() stands for the games that stopped there.
  std::map<Move, Tally> by_move;
  /// In no order, and only if they were asked for.
  std::vector<std::int64_t> ids;

  Visits& operator+=(const Visits& other) {
    for (const auto& [move, tally] : other.by_move) by_move[move] += tally;
    ids.insert(ids.end(), other.ids.begin(), other.ids.end());
    return *this;
  }
  /// Takes the tallies of `part`, which are of some of these games, from these. The ids stay.
  void leave_out(const Visits& part) {
    for (const auto& [move, tally] : part.by_move) {
      by_move[move] -= tally;
      if (by_move[move].games() == 0) by_move.erase(move);
    }
  }
  [[nodiscard]] std::uint64_t games() const {
    std::uint64_t count = 0;
    for (const auto& [move, tally] : by_move) count += tally.games();
    return count;
  }
};

}  // namespace pitlog
