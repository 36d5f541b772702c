// Goes through the stored games that pass a filter, in the order of their ids.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "pitlog/rules/boards.h"
#include "pitlog/store/column_batch.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/filter_bounds.h"
#include "pitlog/store/move_letters.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/store/subject.h"
#include "pitlog/support/digest.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {

/// A game's row is at fault, and the file itself may well be sound.
class FaultyGame : public DamagedDatabase {
 public:
  using DamagedDatabase::DamagedDatabase;
};

/// A cursor, which reports its progress if the way is long. Its accessors are for the current game, and their views
/// last until `next`.
class GameScan {
 public:
  /// The columns to fetch besides the id, the rules and the result. Each costs time.
  enum Needs : unsigned {
    kPlayers = 1,
    kMoves = 2,
    kScore = 4,
    kDateAndEvent = 8,
    kTermination = 16,
    kTags = 32,
    kText = 64,
    kStored = kText - 1,  ///< all that a StoredGame has
    kAll = kStored | kText,
  };

  /// Which rows: as they are, or with a patched game as the index holds it. The second has no kText.
  enum class From { games, as_indexed };

  /// Throws Error if the filter has a name that the database lacks.
  GameScan(const Connection& sql, const Filter& filter, unsigned needs, IdRange range = {}, From from = From::games);

  bool next();

  [[nodiscard]] std::int64_t id() const { return row_.integer(0); }
  [[nodiscard]] std::int64_t rule_set_id() const { return rules_->first; }
  [[nodiscard]] const RuleSet& rules() const { return rules_->second.rules(); }
  [[nodiscard]] Result result() const { return result_; }

  /// 0 for a player with no name.
  [[nodiscard]] std::int64_t player_id(Side side) const { return row_.integer(players_ + static_cast<int>(side)); }

  [[nodiscard]] std::string_view letters() const { return row_.text(moves_); }
  [[nodiscard]] MoveLetters moves() const { return {letters(), facts_of(rules()).moves}; }
  /// Empty for the usual start.
  [[nodiscard]] std::string_view set_up() const { return row_.text(moves_ + 1); }
  /// Both throw FaultyGame.
  [[nodiscard]] const Position& start();
  [[nodiscard]] const FastestBoard& fastest_start();
  [[nodiscard]] bool is_result_only() const { return pitlog::is_result_only(letters(), result()); }

  /// It needs kPlayers and kMoves. What else was not fetched is left empty.
  [[nodiscard]] StoredGame stored() const;

  [[nodiscard]] bool played_out() const { return row_.integer(score_) != 0; }
  [[nodiscard]] std::optional<Score> score() const;
  /// South's final lead, as `final_margin` gives it.
  [[nodiscard]] std::optional<int> margin() const;

  [[nodiscard]] int date() const { return static_cast<int>(row_.integer(date_)); }
  [[nodiscard]] std::string_view termination() const { return row_.text(termination_); }

  enum class Text { south, north, event, round, tags, comments, annotations };
  [[nodiscard]] std::string_view text(Text column) const { return row_.text(text_ + static_cast<int>(column)); }

  /// As JSON, or empty.
  [[nodiscard]] std::string_view tags() const { return row_.text(tags_); }

  /// As StatedRatings::mean. It needs kTags.
  [[nodiscard]] int rating() const;

  /// How many of its first plies a match imposed. It needs kTags and kMoves.
  [[nodiscard]] std::size_t imposed_plies() const;

  /// Throws FaultyGame, naming this game.
  [[noreturn]] void fail(std::string_view what) const;

 private:
  Statement prepare(const Filter& filter, unsigned needs, From from);
  bool next_row();
  bool passes_replay(const Filter& filter);
  void enter_rule_set(std::int64_t id);
  void report_progress();

  const Connection& sql_;
  // The first column of each group of Needs, or -1. `prepare` sets them, so they must be declared before `row_`.
  int players_ = 0;
  int moves_ = 0;
  int score_ = 0;
  int date_ = 0;
  int termination_ = 0;
  int text_ = 0;
  int tags_ = 0;
  Statement row_;
  std::vector<IdRange> ranges_;
  std::size_t next_range_ = 0;
  bool is_in_range_ = false;
  std::map<std::int64_t, Position> starts_;               // the usual start, by rule set
  const decltype(starts_)::value_type* rules_ = nullptr;  // the current game's entry in it
  Result result_ = Result::unfinished;
  Position set_up_;
  Position slow_start_;  // what `fastest_start_` was made from
  FastestBoard fastest_start_ = fastest(slow_start_);
  Progress progress_{say("reading"), say("games")};
  std::uint64_t count_ = 0;
  IdRange ids_;

  // For the parts of a filter that SQL cannot judge.
  std::optional<ColumnBound> ratings_;
  std::optional<DigestSet> seen_;
  std::optional<IdRanges> with_loss_;
  std::optional<Filter> to_replay_;
  std::optional<Subject> subject_;  // with that
  Replayer replayer_;
  std::vector<Move> plies_;
};

/// Throws FaultyGame: a stored game has a move that is not legal.
[[noreturn]] void fail_on_stored_move(const Connection& sql, std::int64_t game, std::size_t index);

}  // namespace pitlog
