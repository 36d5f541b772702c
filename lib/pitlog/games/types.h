// The small values that all games share: sides, results, scores and moves.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pitlog {

/// Thrown for text that is not a rule set, a position or a legal move. `what()` says what would be right.
class RulesError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

enum class Side : std::uint8_t { south, north };

constexpr Side opponent(Side side) { return side == Side::south ? Side::north : Side::south; }
constexpr std::size_t index_of(Side side) { return static_cast<std::size_t>(side); }
/// "south" or "north".
constexpr std::string_view to_string(Side side) { return side == Side::south ? "south" : "north"; }
/// "South" or "North".
constexpr std::string_view title_of(Side side) { return side == Side::south ? "South" : "North"; }

/// The same, in the spoken language.
std::string side_name(Side side);

/// The numbers are stored in databases.
enum class Result : std::uint8_t { unfinished = 0, south_wins = 1, north_wins = 2, draw = 3 };

constexpr Result win_for(Side side) { return side == Side::south ? Result::south_wins : Result::north_wins; }
/// "*", "1-0", "0-1" or "1/2-1/2".
constexpr std::string_view to_string(Result result) {
  constexpr std::array<std::string_view, 4> kNames{"*", "1-0", "0-1", "1/2-1/2"};
  return kNames[static_cast<std::size_t>(result)];
}

/// Seeds in the two stores.
struct Score {
  int south = 0;
  int north = 0;

  [[nodiscard]] constexpr int of(Side side) const { return side == Side::south ? south : north; }
  /// By how much `side` is ahead.
  [[nodiscard]] constexpr int lead(Side side) const { return of(side) - of(opponent(side)); }
  /// The result of a game that ends with this score.
  [[nodiscard]] constexpr Result result() const {
    return south == north ? Result::draw : win_for(south > north ? Side::south : Side::north);
  }
  friend bool operator==(const Score&, const Score&) = default;
};

/// "28-20".
std::string to_string(Score score);

/// A cell of the Po Sharam board, counted from 0: `a1` is {0, 0} and `l2` is {11, 1}.
struct Cell {
  int column = 0;
  int row = 0;
  friend bool operator==(const Cell&, const Cell&) = default;
};

/// "a1".
std::string to_string(Cell cell);

/// A move of any game, legal or not.
///
///   code 1..14        sow that pit
///   code 15           swap
///   code 0x400 | ...  a ball: bits 9-6 from column, 5 from row, 4-1 to column, 0 to row
///   code 0x800        pass
///
/// Moves therefore sort by pit number, or alphabetically.
class Move {
 public:
  static constexpr int kMaxPit = 14;
  static constexpr int kMaxColumns = 12;

  constexpr Move() = default;
  /// `pit` is 1 to kMaxPit, counted in sowing order.
  static constexpr Move sow(int pit) { return from_code(pit); }
  static constexpr Move swap() { return from_code(kSwap); }
  /// Both cells are within kMaxColumns by 2.
  static constexpr Move ball(Cell from, Cell to) {
    return from_code(kBall | from.column << 6 | from.row << 5 | to.column << 1 | to.row);
  }
  static constexpr Move pass() { return from_code(kPass); }
  static constexpr Move from_code(int code) {
    Move move;
    move.code_ = static_cast<std::uint16_t>(code);
    return move;
  }
  /// Reads "3", "swap", "e1-g1" or "pass".
  static std::optional<Move> parse(std::string_view text);

  [[nodiscard]] constexpr int code() const { return code_; }
  [[nodiscard]] constexpr bool is_sowing() const { return code_ >= 1 && code_ <= kMaxPit; }
  [[nodiscard]] constexpr bool is_ball() const { return (code_ & ~(kBall - 1)) == kBall; }
  [[nodiscard]] constexpr int pit() const { return code_; }
  [[nodiscard]] constexpr Cell from() const { return {code_ >> 6 & 15, code_ >> 5 & 1}; }
  [[nodiscard]] constexpr Cell to() const { return {code_ >> 1 & 15, code_ & 1}; }

  friend bool operator==(const Move&, const Move&) = default;
  friend bool operator<(const Move& a, const Move& b) { return a.code_ < b.code_; }

 private:
  static constexpr int kSwap = 15;
  static constexpr int kBall = 0x400;
  static constexpr int kPass = 0x800;

  std::uint16_t code_ = 0;
};

std::string to_string(Move move);

/// The legal moves of a position, in order, without the heap.
class MoveList {
 public:
  void push_back(Move move) { moves_[size_++] = move; }
  void sort() { std::sort(moves_.begin(), moves_.begin() + size_); }

  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Move operator[](std::size_t index) const { return moves_[index]; }

 private:
  std::array<Move, 48> moves_{};  // six balls, each with three steps and at most five jumps
  std::uint8_t size_ = 0;
};

/// What a move did, for telling it to a person.
struct Effect {
  int sown = 0;             ///< seeds lifted from the first pit
  bool extra_move = false;  ///< the same side moves again
  int captured = 0;         ///< seeds taken, the last one sown included unless it stays
  Side capture_row = Side::south;
  int capture_pit = 0;     ///< where the last seed fell, in `capture_row`. Kalah tells it only of a capture
  bool marks_pit = false;  ///< that pit has become the mover's own
  Score swept;             ///< seeds added to each store because the game ended
  int hops = 0;            ///< balls jumped over
};

/// "; final sweep: North takes 4", or nothing.
std::string describe_sweep(const Effect& effect);

/// A pit, counted from 1 in sowing order. Pit 0 is the store.
struct Pit {
  Side row;
  int number;
};

/// Its name where pits have letters: South's from A, and North's from a.
constexpr char letter_of(Pit pit) { return static_cast<char>((pit.row == Side::south ? 'A' : 'a') + pit.number - 1); }

/// The way of a sowing, a lap at a time: the pit that is emptied, and then where each of its seeds falls.
using SowingPath = std::vector<std::vector<Pit>>;

/// Why a move cannot be played.
enum class Refusal : std::uint8_t {
  none,
  game_over,
  other_game,
  no_such_pit,
  empty_pit,
  no_pie_rule,
  swap_not_now,
  no_such_cell,
  no_own_ball,
  cell_taken,
  diagonal,
  nothing_to_jump,
  one_jump_only,
  pass_with_moves,
  marked_pit,
  does_not_feed,
  takes_every_seed,
};

}  // namespace pitlog
