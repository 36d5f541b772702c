// Which games a command is about.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/rules/shape.h"
#include "pitlog/store/id_ranges.h"

namespace pitlog {

/// A result, as one of the players had it.
enum class OwnResult { won, drawn, lost };

/// A game must pass every part that is set.
struct Filter {
  std::optional<RuleSet> rules;
  std::optional<std::string> player;
  std::optional<std::string> opponent;
  std::optional<std::string> south;
  std::optional<std::string> north;
  std::optional<std::string> event;
  std::optional<Date> since;
  std::optional<Date> until;
  std::optional<Result> result;
  std::optional<OwnResult> outcome;  ///< of the subject
  std::vector<Tag> tags;
  std::optional<std::string> source;
  std::optional<std::string> termination;
  std::optional<IdRanges> ids;
  std::optional<int> min_plies;
  std::optional<int> max_plies;
  /// The mean of the ratings that the record gives.
  std::optional<int> min_rating;
  std::optional<int> max_rating;
  /// The winner's lead, in scored games that were played out.
  std::optional<int> min_margin;
  std::optional<int> max_margin;
  /// What happened in the game, or what its subject did. See game_events.h.
  std::optional<int> min_capture;
  std::optional<int> min_chain;
  std::optional<int> min_comeback;
  std::optional<Shape> shape;
  /// Some ply is proved to have given so much away.
  std::optional<int> min_loss;
  /// In SQL, on the table `game g`. Each has a `?` for its value, or else no value.
  std::vector<std::pair<std::string, std::string>> conditions;
  /// Games with equal players and moves count once.
  bool distinct = false;

  /// Whether it selects by more than the rule set.
  [[nodiscard]] bool is_narrow() const {
    Filter wide;
    wide.rules = rules;
    return *this != wide;
  }
  /// The player whom it is about: `player`, or else the one of `south` and `north` that is given.
  [[nodiscard]] std::optional<std::string> subject() const {
    if (player || (south && north)) return player;
    return south ? south : north;
  }
  /// Whether the columns of the index can tell which games pass. Otherwise their rows must.
  [[nodiscard]] bool is_served_by_index() const {
    const bool asks_of_one_side = (min_capture || min_chain || min_comeback) && subject();
    return tags.empty() && conditions.empty() && !source && !ids && !min_loss && !distinct && !asks_of_one_side;
  }
  /// Whether a game's row must be replayed to tell.
  [[nodiscard]] bool needs_replay() const { return min_capture || min_chain || min_comeback || shape; }

  friend bool operator==(const Filter&, const Filter&) = default;
};

/// The filter that only these games pass.
inline Filter only_games(std::span<const std::int64_t> ids) {
  Filter filter;
  filter.ids = IdRanges::of(ids);
  return filter;
}

}  // namespace pitlog
