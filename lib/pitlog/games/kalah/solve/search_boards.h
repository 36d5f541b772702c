// Kalah as the solver sees it: the seeds in play, from the mover's side, with no stores and no swap ahead.
// A node's value is how many more of those seeds the mover gets than the opponent.
#pragma once

#include <array>
#include <cstdint>

#include "pitlog/games/kalah/packed_board.h"
#include "pitlog/games/kalah/solve/node_keys.h"

namespace pitlog {

/// A move and the node that it leads to.
template <class Node>
struct Child {
  Node node;
  int gain;    ///< seeds stored by the move, and the difference that a final sweep makes
  int seeds;   ///< left in play; 0 if the game is over
  bool again;  ///< the same side moves in `node`
  std::uint8_t pit;

  /// From the child's value to the mover's.
  [[nodiscard]] int worth(int value) const { return gain + (again ? value : -value); }
};

/// The boards that PackedKalah fits. A row is a word as Sowing describes it, with nothing in the store.
class PackedBoard {
 public:
  static constexpr int kMostMoves = PackedKalah::kMaxPits;
  struct Node {
    std::uint64_t own;
    std::uint64_t other;
  };

  explicit PackedBoard(const RuleSet& rules)
      : sowings_(sowing_table(rules.pits(), rules.capture())),
        pits_(rules.pits()),
        either_row_ends_(rules.ending() == Ending::either),
        sweep_sign_(sweep_sign_of(rules.leftover())) {}

  static Node node_of(const KalahPosition& position) {
    const PackedKalah packed(position);
    return {packed.own_row() & Sowing::kPitMask, packed.other_row() & Sowing::kPitMask};
  }

  /// Of the pit `index + 1` of `row`.
  [[nodiscard]] const Sowing& sowing(std::uint64_t row, int index) const {
    return sowings_[(row >> 8 * index & 0xFF) * Sowing::kTableStride + index];
  }

  /// Calls `visit` for each move, from the last pit down, until it returns false.
  template <class Visit>
  [[gnu::always_inline]] void for_each_child(const Node& node, int seeds, Visit visit) const {
    // Adding 127 to a byte's low seven bits carries into its top bit unless they are 0. So `full` has the top bit of
    // each pit that holds seeds.
    constexpr std::uint64_t kLow = 0x007F7F7F7F7F7F7F;
    std::uint64_t full = (((node.own & kLow) + kLow) | node.own) & ~kLow;
    while (full != 0) {
      const int index = (63 - __builtin_clzll(full)) >> 3;
      full &= ~(std::uint64_t{0x80} << 8 * index);
      std::uint64_t own = node.own;
      std::uint64_t other = node.other;
      const Sowing& sowing = this->sowing(own, index);
      sowing.apply(own, other);
      const int gain = PackedKalah::store(own);
      own &= Sowing::kPitMask;
      // Exchanges the rows unless the mover goes again. A mask, because a branch on that could not be predicted.
      const std::uint64_t flip = (own ^ other) & (static_cast<std::uint64_t>(sowing.extra_move) - 1);
      Child<Node> child{
          {own ^ flip, other ^ flip}, gain, seeds - gain, sowing.extra_move, static_cast<std::uint8_t>(index + 1)};
      if (child.node.own == 0 || (child.node.other == 0 && either_row_ends_)) [[unlikely]] {
        child.gain += sweep_sign_ * (own != 0 ? child.seeds : -child.seeds);
        child.seeds = 0;
      }
      if (!visit(child)) return;
    }
  }

  /// The seeds in the mover's row less those in the opponent's, as the final sweep would count them.
  [[nodiscard]] int holdings(const Node& node, int seeds) const {
    return sweep_sign_ * (2 * PackedKalah::seeds_in(node.own) - seeds);
  }

  /// With up to six pits of under 32 seeds, the position itself in 60 bits. Otherwise its NodeRank.
  ///
  ///   bytes 0-5, bits 0-4   the mover's pits 1 to 6
  ///   bytes 0-5, bits 5-7   the low three bits of the opponent's pits 1 to 6
  ///   bits 48-59            the high two bits of the opponent's pits 1, 4, 3, 6, 2 and 5
  ///
  /// So 3 seeds in the mover's pit 1 and 10 (01 010) in the opponent's make byte 0 010 00011, and bits 48-49 01.
  [[nodiscard]] std::uint64_t key(const Node& node) const {
    constexpr std::uint64_t kDoesNotFit = 0xFFE0E0E0E0E0E0;  // pit 7, and 32 or more in the others
    if (((node.own | node.other) & kDoesNotFit) != 0) return rank_of(node);
    const std::uint64_t low_bits = node.other & 0x070707070707;
    const std::uint64_t high_bits = node.other >> 3 & 0x030303030303;
    const std::uint64_t nibbles = (high_bits | high_bits >> 22) & 0x0F0F0F;  // pits 4-6 move in beside pits 1-3
    const std::uint64_t gathered = (nibbles | nibbles >> 12) & 0xFFF;  // the third nibble moves in between the others
    return node.own | low_bits << 5 | gathered << 48;
  }

  [[nodiscard]] int pits() const { return pits_; }

 private:
  [[nodiscard]] std::uint64_t rank_of(const Node& node) const {
    NodeRank rank;
    for (int index = 0; index < pits_; ++index) {
      rank.add(static_cast<int>(node.own >> 8 * index & 0xFF));
      rank.add(static_cast<int>(node.other >> 8 * index & 0xFF));
    }
    return rank.key();
  }

  // What a seed left in one's own row at the end is worth.
  static int sweep_sign_of(Leftover leftover) {
    if (leftover == Leftover::owner) return 1;
    return leftover == Leftover::finisher ? -1 : 0;
  }

  const Sowing* sowings_;
  int pits_;
  bool either_row_ends_;
  int sweep_sign_;
};

/// Any board, by the plain rules.
class WideBoard {
 public:
  static constexpr int kMostMoves = Move::kMaxPit;
  struct Node {
    KalahPosition position{RuleSet()};
  };

  explicit WideBoard(const RuleSet& /*rules*/) {}
  static Node node_of(const KalahPosition& position) { return {position}; }

  template <class Visit>
  void for_each_child(const Node& node, int /*seeds*/, Visit visit) const {
    const Side mover = node.position.mover();
    const auto lead = [mover](const KalahPosition& position) { return position.score().lead(mover); };
    for (int pit = node.position.rules().pits(); pit > 0; --pit) {
      if (node.position.seeds(mover, pit) == 0) continue;
      KalahPosition next = node.position;
      const bool again = next.play(Move::sow(pit)).extra_move;
      const int left = next.seeds_in_row(Side::south) + next.seeds_in_row(Side::north);
      const int gain = lead(next) - lead(node.position);
      if (!visit(Child<Node>{{next}, gain, left, again, static_cast<std::uint8_t>(pit)})) return;
    }
  }

  [[nodiscard]] static int holdings(const Node& node, int seeds) {
    if (node.position.rules().leftover() != Leftover::owner) return 0;
    return 2 * node.position.seeds_in_row(node.position.mover()) - seeds;
  }

  [[nodiscard]] static std::uint64_t key(const Node& node) {
    const KalahPosition& position = node.position;
    NodeRank rank;
    for (int pit = 1; pit <= position.rules().pits(); ++pit) {
      rank.add(position.seeds(position.mover(), pit));
      rank.add(position.seeds(opponent(position.mover()), pit));
    }
    return rank.key();
  }
};

}  // namespace pitlog
