// Kalah on boards of up to seven pits and 254 seeds: a row is one word, and a sowing is two additions from a table.
#pragma once

#include <cassert>
#include <cstdint>

#include "pitlog/games/kalah/board.h"
#include "pitlog/support/hash.h"

namespace pitlog {

/// Multiplying by it turns the bytes of a word into their running totals.
constexpr std::uint64_t kOneInEachByte = 0x0101010101010101U;

/// What sowing a given number of seeds from a given pit does.
///
/// A row is a word with pit 1 in byte 0, pit 2 in byte 1, and so on, and the store in byte 7.
/// The last seed's pit and the pit that faces it are one pit in each row. They are captured if, after the additions,
/// both counts are within their ranges; the ranges carry the whole capture rule.
///
/// On six pits, 5 seeds from pit 5 add -5 to byte 4 and 1 to bytes 5 and 7 of the mover's row, and 1 to bytes 0 to 2
/// of the opponent's. The last falls in the opponent's pit 3, which faces pit 4. Under capture=any the ranges are
/// "exactly 1" for pit 3 and "1 or more" for pit 4. Under the other rules, one range is a count that no pit can hold.
struct alignas(32) Sowing {
  static constexpr int kTableStride = 8;
  static constexpr int kStoreShift = 56;
  static constexpr std::uint64_t kPitMask = (std::uint64_t{1} << kStoreShift) - 1;

  std::uint64_t add_own;  ///< wraps around, to take the seeds out of their pit
  std::uint64_t add_other;
  // In each row: the first bit of the pit that may be captured, and its range, from `least` to `least + span`.
  std::uint8_t own_shift;
  std::uint8_t own_least;
  std::uint8_t own_span;
  std::uint8_t other_shift;
  std::uint8_t other_least;
  std::uint8_t other_span;
  bool extra_move;

  /// Sows and captures, without a branch. Returns the number of seeds captured.
  [[gnu::always_inline]] int apply(std::uint64_t& own, std::uint64_t& other) const {
    own += add_own;
    other += add_other;
    const std::uint64_t mine = own >> own_shift & 0xFF;
    const std::uint64_t theirs = other >> other_shift & 0xFF;
    // Out of range, one of the four differences wraps round and sets the top bit. Comparisons would do, but GCC then
    // spills a flag as a byte and reads it back as a word, which stalls every ply.
    const std::uint64_t own_excess = mine - own_least;
    const std::uint64_t other_excess = theirs - other_least;
    const std::uint64_t out_of_range =
        (own_excess | (own_span - own_excess) | other_excess | (other_span - other_excess)) >> 63;
    const std::uint64_t takes = out_of_range - 1;  // all ones for a capture, and otherwise 0
    own += (((mine + theirs) << kStoreShift) - (mine << own_shift)) & takes;
    other -= (theirs << other_shift) & takes;
    return static_cast<int>((mine + theirs) & takes);
  }
};

/// The sowings of a board, at [seeds * kTableStride + pit - 1]. Built on first use; safe to call from any thread.
const Sowing* sowing_table(int pits, Capture capture);

class PackedKalah {
 public:
  static constexpr int kMaxPits = 7;
  static constexpr int kMaxSeeds = 254;

  /// Whether the table of sowings and `play` have every option of `rules`.
  static bool knows(const RuleSet& rules);
  static bool has_room_for(const KalahPosition& position) {
    return position.rules().pits() <= kMaxPits && position.total_seeds() <= kMaxSeeds;
  }
  static bool fits(const KalahPosition& position) { return has_room_for(position) && knows(position.rules()); }
  /// The hash that `position` has here, under any rules. There must be room for it.
  static std::uint64_t hash_of(const KalahPosition& position);

  /// `position` must fit.
  explicit PackedKalah(const KalahPosition& position);
  [[nodiscard]] KalahPosition unpack() const;

  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] Side mover() const { return static_cast<Side>(north_); }
  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] Result result() const { return over_ ? score().result() : Result::unfinished; }
  [[nodiscard]] Score score() const { return {store(row(Side::south)), store(row(Side::north))}; }
  [[nodiscard]] bool swap_ahead() const { return swap_ahead_; }
  /// The rows of the side to move and of its opponent, laid out as Sowing describes.
  [[nodiscard]] std::uint64_t own_row() const { return own_; }
  [[nodiscard]] std::uint64_t other_row() const { return other_; }
  /// Either of those. It takes a mask, because a branch on the mover could not be predicted.
  [[nodiscard]] std::uint64_t row(Side side) const {
    const std::uint64_t is_waiting = -(north_ ^ static_cast<std::uint64_t>(side));
    return own_ ^ ((own_ ^ other_) & is_waiting);
  }

  [[nodiscard]] bool is_legal(Move move) const {
    const auto index = static_cast<unsigned>(move.code() - 1);
    if (index < kMaxPits) return (own_ >> 8 * index & 0xFF) != 0;
    return move == Move::swap() && swap_ahead_ && north_ != 0;
  }

  [[nodiscard]] MoveList legal_moves() const {
    MoveList moves;
    for (int pit = 1; pit <= kMaxPits; ++pit) {
      if (is_legal(Move::sow(pit))) moves.push_back(Move::sow(pit));
    }
    if (is_legal(Move::swap())) moves.push_back(Move::swap());
    return moves;
  }

  /// `move` must be legal. The effect has `sown`, `extra_move` and `captured` only.
  [[gnu::always_inline]] Effect play(Move move) {
    assert(is_legal(move));
    Effect effect;
    if (move == Move::swap()) [[unlikely]] {
      swap_ahead_ = false;
      north_ = 0;  // the rows stay where they are, and so change owners
      return effect;
    }
    const int index = move.pit() - 1;
    effect.sown = static_cast<int>(own_ >> 8 * index & 0xFF);
    const Sowing& sowing = table_[effect.sown * Sowing::kTableStride + index];
    effect.captured = sowing.apply(own_, other_);
    effect.extra_move = sowing.extra_move;
    if (swap_ahead_) [[unlikely]] {
      if (north_ == 0 && rules_.pie() == Pie::sowing) effect.extra_move = false;
      swap_ahead_ = north_ == 0;
    }
    // Exchanges the rows if the turn passes. A mask, because a branch on that could not be predicted.
    const std::uint64_t passes = static_cast<std::uint64_t>(effect.extra_move) - 1;
    const std::uint64_t difference = (own_ ^ other_) & passes;
    own_ ^= difference;
    other_ ^= difference;
    north_ ^= passes & 1;
    // Shifting the store out leaves the pits.
    if ((own_ << 8) == 0 || ((other_ << 8) == 0 && rules_.ending() == Ending::either)) [[unlikely]] {
      effect.extra_move = false;
      sweep();
    }
    return effect;
  }

  [[nodiscard]] bool may_reach(const PackedKalah& target) const {
    const Score now = score();
    const Score then = target.score();
    return swap_ahead_ || (now.south <= then.south && now.north <= then.north);
  }
  [[nodiscard]] std::uint64_t hash() const { return hash_rows(own_, other_, north_); }

  friend bool operator==(const PackedKalah& a, const PackedKalah& b) {
    return a.own_ == b.own_ && a.other_ == b.other_ && a.north_ == b.north_ && a.swap_ahead_ == b.swap_ahead_;
  }

  static int store(std::uint64_t row) { return static_cast<int>(row >> Sowing::kStoreShift); }
  static int seeds_in(std::uint64_t row) {
    return static_cast<int>((row & Sowing::kPitMask) * kOneInEachByte >> Sowing::kStoreShift);
  }

 private:
  static std::uint64_t hash_rows(std::uint64_t own, std::uint64_t other, std::uint64_t north) {
    return hash_words(own, other + (north << 63));
  }

  [[gnu::always_inline]] void sweep() {
    std::uint64_t mine = store(own_);
    std::uint64_t theirs = store(other_);
    if (rules_.leftover() != Leftover::none) {
      const bool owner = rules_.leftover() == Leftover::owner;
      mine += seeds_in(owner ? own_ : other_);
      theirs += seeds_in(owner ? other_ : own_);
    }
    own_ = (north_ != 0 ? theirs : mine) << Sowing::kStoreShift;
    other_ = (north_ != 0 ? mine : theirs) << Sowing::kStoreShift;
    north_ = 0;
    over_ = true;
    swap_ahead_ = false;
  }

  std::uint64_t own_ = 0;
  std::uint64_t other_ = 0;
  std::uint64_t north_ = 0;  // 1 if North is to move
  const Sowing* table_;
  RuleSet rules_;
  bool over_;
  bool swap_ahead_;
};

}  // namespace pitlog
