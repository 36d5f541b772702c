// N games of Kalah at once, a game in each lane. A pit is a vector, and a ply of all the games takes no branch.
//
// Where one game would have an `if`, these have a mask: a vector that is 255 in the lanes where the condition holds and
// 0 in the others. `x & mask` is x or 0. And as 255 is -1 in a byte, `x - mask` adds one and `x + mask` takes one away.
#pragma once

#include <array>

#include "pitlog/games/kalah/board.h"
#include "pitlog/support/lanes.h"

namespace pitlog {

/// From the usual start of rules with `Pits` pits a side and at most 255 seeds.
template <std::size_t N, int Pits>
class KalahLanes {
  using Bytes = Lanes<N>;

 public:
  [[gnu::always_inline]] explicit KalahLanes(const RuleSet& rules)
      : takes_at_home_(mask_if(rules.capture() != Capture::none)),
        takes_away_(mask_if(rules.capture() == Capture::any)),
        takes_alone_(mask_if(rules.capture() == Capture::empty)),
        either_ends_(mask_if(rules.ending() == Ending::either)),
        swap_ahead_(mask_if(rules.pie() != Pie::off)),
        any_swap_ahead_(rules.pie() != Pie::off),
        rules_(rules) {
    for (int i = 0; i < Pits; ++i) {
      own_[i] = rules.seeds();
      other_[i] = rules.seeds();
    }
  }

  /// A mask of the games in which North is to move, or would be if they were not over.
  [[gnu::always_inline]] const Bytes& north() const { return north_; }
  /// A mask of the games that were given a move that is not legal. All else about them means nothing.
  [[gnu::always_inline]] const Bytes& refused() const { return refused_; }
  [[gnu::always_inline]] Bytes over() const { return sum(own_).is(0) | (sum(other_).is(0) & either_ends_); }

  /// South's store and North's, with the rows swept in where the game is over.
  [[gnu::always_inline]] std::array<Bytes, 2> stores() const {
    const Bytes sweeps = over() & mask_if(rules_.leftover() != Leftover::none);
    const bool owner = rules_.leftover() == Leftover::owner;
    std::array<Bytes, 2> stores{own_store_ + (sum(owner ? own_ : other_) & sweeps),
                                other_store_ + (sum(owner ? other_ : own_) & sweeps)};
    exchange(stores[0], stores[1], north_);
    return stores;
  }

  /// `codes` are codes of Move, below 16. The games outside the mask `playing` stay as they are.
  [[gnu::always_inline]] void play(const Bytes& codes, const Bytes& playing) {
    Bytes sowing = playing;
    Bytes may_go_again = mask_if(true);
    if (any_swap_ahead_) [[unlikely]] {
      const Bytes swaps = playing & codes.is(Move::swap().code()) & swap_ahead_ & north_ & ~over();
      sowing = playing & ~swaps;
      if (rules_.pie() == Pie::sowing) may_go_again = north_ | ~swap_ahead_;
      swap_ahead_ = swap_ahead_ & ~(north_ & playing);
      any_swap_ahead_ = swap_ahead_.bits() != 0;
      north_ = north_ & ~swaps;  // the rows stay where they are, and so change owners
    }
    const Bytes last = sow(codes & sowing, sowing);
    capture(last);
    const Bytes passes = sowing & ~(last.is(kStore) & may_go_again);
#pragma GCC unroll 16
    for (int i = 0; i < Pits; ++i) exchange(own_[i], other_[i], passes);
    exchange(own_store_, other_store_, passes);
    north_ = north_ ^ passes;
  }

 private:
  using Row = std::array<Bytes, Pits>;

  // The places along the way of a sowing count from 1: the mover's pits, its store, then the opponent's pits.
  static constexpr int kStore = Pits + 1;
  static constexpr int kRing = 2 * Pits + 1;

  [[gnu::always_inline]] static constexpr int mask_if(bool condition) { return condition ? 255 : 0; }

  [[gnu::always_inline]] static Bytes sum(const Row& row) {
    Bytes total = 0;
#pragma GCC unroll 16
    for (const Bytes& pit : row) total = total + pit;
    return total;
  }

  [[gnu::always_inline]] static void exchange(Bytes& a, Bytes& b, const Bytes& mask) {
    const Bytes difference = (a ^ b) & mask;
    a = a ^ difference;
    b = b ^ difference;
  }

  // Returns the place of the last seed, or 0 where nothing is sown.
  //
  // With six pits the ring has 13 places. 10 seeds from pit 5 make no lap, wrap, and end at place 2. So places 1 and 2
  // gain a seed, 3 to 5 gain none, and 6 to 13 gain one.
  [[gnu::always_inline]] Bytes sow(const Bytes& pit, const Bytes& sowing) {
    // Step 1. Lift the seeds. A move is refused if there are none, or if the game is over.
    Bytes seeds = 0;
#pragma GCC unroll 16
    for (int i = 0; i < Pits; ++i) {
      const Bytes lifted = own_[i] & pit.is(i + 1);
      seeds = seeds | lifted;
      own_[i] = own_[i] ^ lifted;
    }
    refused_ = refused_ | (sowing & (seeds.is(0) | (sum(other_).is(0) & either_ends_)));

    // Step 2. Take out whole laps, until at most a ring of seeds is left. One lap is too common to branch on; more are
    // rare.
    Bytes laps = 0;
    Bytes laps_again = seeds.exceeds(kRing);
    do {
      seeds = seeds - (laps_again & kRing);
      laps = laps - laps_again;
      laps_again = seeds.exceeds(kRing);
    } while (laps_again.bits() != 0);

    // Step 3. Find the last place. The rest wraps if it runs past the end of the ring.
    const Bytes wraps = pit + seeds > kRing;
    const Bytes last = pit + seeds - (wraps & kRing);

    // Step 4. Count a wrap as one more lap. Then a place gains `each`, one less if it is past the last seed, and one
    // more if it is past the emptied pit, as the store and the opponent's pits always are.
    const Bytes each = laps - wraps;
    const Bytes each_beyond = each + 1;
#pragma GCC unroll 16
    for (int i = 0; i < Pits; ++i) {
      own_[i] = own_[i] + each + (Bytes(i + 1) > last) - (Bytes(i + 1) > pit);
      other_[i] = other_[i] + each_beyond + (Bytes(kStore + i + 1) > last);
    }
    own_store_ = own_store_ + each_beyond + (Bytes(kStore) > last);
    return last;
  }

  // A lane cannot index a row, so every pit is visited and a mask picks the one that counts.
  [[gnu::always_inline]] void capture(const Bytes& last) {
    const Bytes away = last > kStore;
    const Bytes column = (last & ~away) | ((Bytes(kRing + 1) - last) & away);  // the mover's pit, at or facing `last`
    Bytes mine = 0;
    Bytes theirs = 0;
#pragma GCC unroll 16
    for (int i = 0; i < Pits; ++i) {
      mine = mine | (own_[i] & column.is(i + 1));
      theirs = theirs | (other_[Pits - 1 - i] & column.is(i + 1));
    }
    const Bytes captures_at_home = ~away & takes_at_home_ & mine.is(1) & (takes_alone_ | ~theirs.is(0));
    const Bytes captures_away = away & takes_away_ & theirs.is(1) & ~mine.is(0);
    const Bytes takes = captures_at_home | captures_away;
    own_store_ = own_store_ + ((mine + theirs) & takes);
#pragma GCC unroll 16
    for (int i = 0; i < Pits; ++i) {
      const Bytes taken = (column & takes).is(i + 1);
      own_[i] = own_[i] & ~taken;
      other_[Pits - 1 - i] = other_[Pits - 1 - i] & ~taken;
    }
  }

  // Those of the side to move, and its opponent's.
  Row own_;
  Row other_;
  Bytes own_store_ = 0;
  Bytes other_store_ = 0;
  Bytes north_ = 0;
  Bytes refused_ = 0;
  // The rules, as masks that are the same in every lane.
  Bytes takes_at_home_;  // a last seed captures in the mover's row
  Bytes takes_away_;     // and in the opponent's
  Bytes takes_alone_;    // even if it faces an empty pit
  Bytes either_ends_;

  Bytes swap_ahead_;
  bool any_swap_ahead_;
  RuleSet rules_;
};

}  // namespace pitlog
