// What filters and tallies need of some games of one rule set, column by column.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/store/census.h"
#include "pitlog/store/game_events.h"
#include "pitlog/store/tally.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/threads.h"

namespace pitlog {

/// What a row has as NULL is 0 here. The index stores the columns in this order.
enum class GameColumn : std::uint8_t {
  id,
  south,  ///< this and the next two are ids
  north,
  event,
  date,         ///< yyyymmdd
  outcome,      ///< the bits of a PackedOutcome
  played_out,   ///< 0 or 1
  stated_lead,  ///< South's, in a game that has a score and was not played out
  termination,  ///< its place in the batch's `terminations`
  plies,
  rating,    ///< as StatedRatings::mean
  likeness,  ///< half of `StoredGame::likeness`, or kNoLikeness
  capture,   ///< these three are the sizes of the game's Peaks
  chain,
  comeback,
};
constexpr std::size_t kColumns = static_cast<std::size_t>(GameColumn::comeback) + 1;

inline constexpr std::array<GameColumn, 4> kCensusColumns{GameColumn::outcome, GameColumn::played_out,
                                                          GameColumn::termination, GameColumn::plies};

/// That of a bare result, which is never a repeat.
constexpr std::int64_t kNoLikeness = 0;

/// An item for each column.
template <class Item>
class ByColumn {
 public:
  Item& operator[](GameColumn column) { return items_[static_cast<std::size_t>(column)]; }
  const Item& operator[](GameColumn column) const { return items_[static_cast<std::size_t>(column)]; }

 private:
  std::array<Item, kColumns> items_{};
};

inline constexpr auto kAllColumns = [] {
  std::array<GameColumn, kColumns> all{};
  for (std::size_t i = 0; i < kColumns; ++i) all.at(i) = static_cast<GameColumn>(i);
  return all;
}();

/// What a batch is to have. Each costs time.
struct BatchNeeds {
  std::vector<GameColumn> columns;
  bool overview = false;      ///< the events and the census
  bool takes_totals = false;  ///< in place of the columns, where the index has those of just these games
  bool is_sample = false;     ///< the first few batches will do, so none is read ahead

  [[nodiscard]] int threads() const { return is_sample ? 1 : thread_count(0); }
  /// Whether rows must be replayed for it.
  [[nodiscard]] bool needs_replay() const;
};

/// A score from a notebook counts for results, but not for openings.
constexpr bool is_result_only(std::string_view letters, Result result) {
  return letters.empty() && result != Result::unfinished;
}

/// A game's row, but for the texts that no column is made from.
struct StoredGame {
  std::int64_t id;
  std::int64_t rule_set_id;
  std::int64_t south_id;
  std::int64_t north_id;
  std::int64_t event_id;
  int date;
  Result result;
  bool played_out;
  std::optional<Score> score;
  std::string_view termination;
  std::string_view set_up;  ///< empty for the usual start
  std::string_view letters;
  int rating;

  /// Equal for games with the same rules, start, players and moves.
  [[nodiscard]] Digest likeness() const;
};

struct ColumnBatch {
  std::int64_t rule_set_id = 0;
  RuleSet rules;
  std::size_t size = 0;
  /// Each that was asked for has an item for each game. The games are in no order.
  ByColumn<std::vector<std::int64_t>> columns;
  std::vector<std::string> terminations{""};
  Events events;
  Census census;
  /// If it is not empty, it is what PlayerTotals::packed gives, and the columns mean nothing. Only `work` may read it.
  std::string_view totals;

  /// Its peaks are 0 until they are set.
  void add(const StoredGame& game);
  void set_happenings(std::size_t game, const Peaks& peaks);

  [[nodiscard]] PackedOutcome outcome(std::size_t game) const {
    return {static_cast<std::uint16_t>(columns[GameColumn::outcome][game])};
  }
  /// As the free function. It needs the plies and the outcome.
  [[nodiscard]] bool is_result_only(std::size_t game) const {
    return columns[GameColumn::plies][game] == 0 && outcome(game).result() != Result::unfinished;
  }

 private:
  std::int64_t place_of(std::string_view termination);

  std::map<std::string, std::int64_t, std::less<>> termination_places_;
};

}  // namespace pitlog
