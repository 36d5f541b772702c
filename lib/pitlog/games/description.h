// What pitlog asks of a game. Each game answers with one struct, in games/NAME/game.h.
//
// The struct has types, facts and static functions. Those that serve records/ or solve/ are defined in the game's
// folder of that name, so the types of those rooms are only declared here.
#pragma once

#include <climits>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <array>
#include "pitlog/games/rule_set.h"
#include "pitlog/games/sowing_text.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/type_list.h"

namespace pitlog {

struct Catalogue;
class Position;
class Random;
enum class Notation : std::uint8_t;
struct SkimmedMoves;
class RawRecord;
struct Claims;
class Solver;
struct SolverLimits;

/// How moves are written and stored.
enum class MoveKind : std::uint8_t {
  sowing,  ///< a pit or swap. The game's first option is `pits`
  ball,    ///< two cells or pass
};

/// How a game's own players write a sowing. A pit's number is always understood too.
enum class MoveStyle : std::uint8_t {
  pit,      ///< 3
  landing,  ///< 76(10) or 25X: the pit, that of the last seed, and the store after a capture or X for a marked pit
  letter,   ///< E or c+2: South's pits are capitals, and a capture has its seeds
};

/// What the value of a position is.
enum class Values : std::uint8_t {
  margin,   ///< the final difference of the stores
  outcome,  ///< 1, 0 or -1 for a win, a draw or a loss, with the plies to the end
};

/// What it means that a position comes up again.
struct RepetitionRule {
  int visits = 0;           ///< at which the game ends; 0 if no position can come up again
  bool is_binding = false;  ///< otherwise the players may go on
};

/// Of a game that has ended otherwise than by its board alone.
struct Outcome {
  Result result;
  std::optional<Score> score;
};

struct GameFacts {
  Game game;
  std::string_view name;   ///< in JSON
  std::string_view title;  ///< for people
  MoveKind moves;
  Values values;
  /// Positions have a score: the seeds in two stores, which they never leave.
  bool scored = false;
  int largest_score = 0;
  RepetitionRule repetition = {};
  MoveStyle style = MoveStyle::pit;
  bool has_stores_between_rows = false;

  [[nodiscard]] constexpr bool repeats() const { return repetition.visits > 0; }
};

/// A bug under which a whole record is as its program would have written it.
struct FittingBug {
  std::string_view name;  ///< what the program does; empty for a program with no bug
  bool ends_game;         ///< the game is then over where its moves end
};

/// A move is a mistake of this kind if the better move gains more at once, or leaves the opponent less to gain at once.
struct MistakeKind {
  std::string_view name;
  int (*gain)(const Effect&);
  bool is_opponents_gain = false;
};

constexpr int seeds_captured(const Effect& effect) { return effect.captured; }
constexpr MistakeKind kMissedCapture{message("missed-capture"), seeds_captured};
constexpr MistakeKind kAllowedCapture{message("allowed-capture"), seeds_captured, /*is_opponents_gain=*/true};

/// Gives the value of a position for a side, if that is known.
using RecallValue = std::function<std::optional<int>(const Position&, Side)>;

/// What `content` gives for a pit that a side has marked as its own.
constexpr int kMarkedPit = -1;

/// The worth of a won game to a computer player: far more than any lead.
constexpr int kWinningWorth = 100'000;

/// What can be replayed: a game's plain board, or a fast one that stands in for it.
template <class B>
concept Playable = std::equality_comparable<B> && std::is_trivially_copyable_v<B> &&
    requires(B board, const B other, Move move) {
  { other.rules() } -> std::convertible_to<RuleSet>;
  { other.mover() } -> std::same_as<Side>;
  { other.over() } -> std::same_as<bool>;
  { other.result() } -> std::same_as<Result>;
  { other.is_legal(move) } -> std::same_as<bool>;
  { other.legal_moves() } -> std::same_as<MoveList>;
  { other.may_reach(other) } -> std::same_as<bool>;
  { other.hash() } -> std::same_as<std::uint64_t>;
  { board.play(move) } -> std::same_as<Effect>;
};

/// The board that plays every rule set of its game. That of a scored game also has `score` and `total_seeds`.
template <class B>
concept PlainBoard = Playable<B> && requires(const B board, RuleSet rules, std::string_view text, Move move) {
  B(rules);
  { B::parse(rules, text) } -> std::same_as<B>;
  { board.text() } -> std::same_as<std::string>;
  { board.refusal(move) } -> std::same_as<Refusal>;
  { board.meets_end() } -> std::same_as<bool>;
};

/// What every game must define. A game that lacks a part does not compile.
template <class G>
concept GameDescription = PlainBoard<typename G::Board> &&
    requires(const typename G::Board board, RuleSet rules, Move move, Random& random) {
  { G::kFacts } -> std::convertible_to<GameFacts>;
  { G::catalogue() } -> std::same_as<const Catalogue&>;
  // Whether play can leave the board so: `parse` reads any text of the right shape.
  { G::can_occur(board) } -> std::same_as<bool>;
  // For `rules cases`: a position that is not over, or nothing for a failed try; and what a move there shows.
  { G::random_position(rules, random) } -> std::same_as<std::optional<typename G::Board>>;
  { G::situations(board, move) } -> std::same_as<std::vector<std::string>>;
  // The cells in which a logged board differs from ours: "South's pit 2 has 4, not 0".
  { G::list_differences(board, board) } -> std::same_as<std::vector<std::string>>;
  // The pits or cells in a row; and what one holds, which is its seeds or kMarkedPit, or 0, 1 or 2 for no ball, South's
  // or North's. A column counts from 0, as the position's text has it. `content` takes the fast boards too.
  { G::columns(rules) } -> std::same_as<int>;
  { G::content(board, Side::south, 0) } -> std::same_as<int>;
  // It is declared as in games/kalah/game.h.
  &G::make_solver;
};

/// What a game may leave out: hints and shortcuts, for which "none" is a right answer.
template <class Plain>
struct GameDefaults {
  using Board = Plain;
  /// The fastest first. Each is Playable, is made from a Board that `fits`, and gives it back with `unpack`.
  using FastBoards = TypeList<>;

  /// A mistake is of the first that fits, or else of the kind "other".
  static constexpr std::array<MistakeKind, 0> kMistakeKinds{};

  /// The result of a game that is not over, if no play can change it any more.
  static Result decided(const Board& /*board*/) { return Result::unfinished; }
  /// Whether a finished game has all its seeds in the stores.
  static bool stores_every_seed(const RuleSet& /*rules*/) { return false; }

  /// How many more than its RepetitionRule says it takes to end a game of these rules.
  static int further_visits(const RuleSet& /*rules*/) { return 0; }
  /// Of a game that ends at `board`, by its RepetitionRule.
  static Outcome outcome_of_repetition(const Board& /*board*/) { return {Result::draw, std::nullopt}; }

  /// Whose ball is on a cell, or who has marked a pit as their own.
  static std::optional<Side> owner(const Board& /*board*/, Side /*row*/, int /*column*/) { return std::nullopt; }
  /// `move` is legal.
  static SowingPath path_of(const Board& /*board*/, Move /*move*/) { return {}; }
  /// A position's text with the sides exchanged, whether or not it can be read.
  static std::string turned_text(std::string_view text) { return turned_sowing_text(text); }

  /// Whether games from the usual start can be replayed many at once. The next is called only if so.
  static bool fits_in_lanes(const RuleSet& /*rules*/) { return false; }
  /// Sets the `end` of each game whose moves, dashes and turn numbers it finds right. It may leave out any.
  static void replay_in_lanes(const RuleSet& /*rules*/, Notation /*notation*/,
                              std::span<SkimmedMoves* const> /*games*/) {}

  /// Whether a board that a program logged without the side to move is `after`, which `move` made from `before`.
  static bool agrees_loosely(const Board& logged, const Board& /*before*/, Move /*move*/, const Board& after) {
    return logged == after;
  }
  /// The common bugs that would make `logged` of `before` and `move`. A `loose` board has no side to move.
  static std::vector<std::string> name_bugs(const Board& /*logged*/, const Board& /*before*/, Move /*move*/,
                                            bool /*loose*/) {
    return {};
  }

  /// Boards are spelled out.
  static std::vector<FittingBug> bugs_that_fit(const Board& /*start*/, const RawRecord& /*record*/,
                                               const Claims& /*claims*/, Notation /*notation*/) {
    return {};
  }

  /// What a legal move does, in the game's own words; or nothing, for the usual ones.
  static std::string describe(const Board& /*before*/, Move /*move*/) { return ""; }
  /// Likewise, why the move that is `written` so is refused.
  static std::string explain(Refusal /*refusal*/, const std::string& /*written*/) { return ""; }
  /// Something that people at this board may not know of their rules, or nothing.
  static std::string advice(const Board& /*board*/) { return ""; }

  /// What the solver has left in the cache.
  static RecallValue cached_values(const RuleSet& /*rules*/) {
    return [](const Position& /*position*/, Side /*side*/) { return std::nullopt; };
  }

  /// In a race: the fewest moves in which `side` would finish if it had the board to itself.
  static std::optional<int> moves_to_finish(const Board& /*board*/, Side /*side*/) { return std::nullopt; }

  // A game with no score must define the last two itself.

  /// Positive if `side` seems to be ahead.
  template <Playable B>
  static int lead(const B& board, Side side) {
    return board.score().lead(side);
  }
  /// What a computer player maximises: the lead, and half a seed for having the move.
  template <Playable B>
  static int worth(const B& board, Side side) {
    const int seeds = 2 * lead(board, side);
    if (!board.over()) return seeds + (board.mover() == side ? 1 : -1);
    if (board.result() == Result::draw) return seeds;
    return seeds + (board.result() == win_for(side) ? kWinningWorth : -kWinningWorth);
  }
};

}  // namespace pitlog
