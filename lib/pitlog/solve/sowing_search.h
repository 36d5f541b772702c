// Alpha-beta to a given depth, for games whose sides move in turn and which are too large to solve from the start.
//
// One search both estimates and proves. They differ only in what a position at the horizon is worth. For an estimate,
// it is the net's guess. For a proof by one side, it is the worst that can happen: the other side gets every seed in
// play. Whatever that side still reaches is certain, at any depth. Such a line ends, so it never rests on a repetition.
// A proof is of the position alone: it knows nothing of the positions that a game had before.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "pitlog/games/dispatch.h"
#include "pitlog/solve/countdown.h"
#include "pitlog/solve/sowing_net.h"
#include "pitlog/support/hash.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/large_array.h"

namespace pitlog {

template <std::derived_from<SowingBoard> B>
class SowingSearch {
 public:
  static constexpr int kInfinity = 2 * kSeedParts * B::kMaxSeeds;
  static constexpr int kDeepest = 250;

  /// For the mover, in kSeedParts. At or outside the window it is only a bound.
  struct Found {
    int value;
    Move move;
  };

  SowingSearch(const Net* net, std::size_t bytes) : net_(net), table_(std::bit_floor(bytes / sizeof(Entry))) {}

  /// The hashes of the game's earlier positions, to which an estimate's lines may return.
  void set_history(std::vector<std::uint64_t> hashes) { history_ = std::move(hashes); }

  /// An estimate, or else what `prover` can force. Nothing if `time` runs out, which it cannot in the first thousand
  /// nodes. The game is not over.
  std::optional<Found> run(const B& board, std::optional<Side> prover, int depth, int alpha, int beta,
                           const Countdown& time) {
    prover_ = prover;
    time_ = &time;
    nodes_ = 0;
    is_late_ = false;
    line_ = history_;
    const Found found = search(board, depth, alpha, beta);
    return is_late_ ? std::nullopt : std::optional(found);
  }

 private:
  // The value is from `low` to `high`, as far as `depth` sees.
  struct Entry {
    std::array<std::uint64_t, 3> key;  // exact, so that no proof rests on a hash
    std::int16_t low;
    std::int16_t high;
    std::uint8_t depth;
    std::uint8_t pit;
  };
  struct Child {
    int promise;
    Move move;
  };
  using Children = std::array<Child, B::kMaxPits>;

  Found search(const B& board, int depth, int alpha, int beta) {
    count_node();
    const std::uint64_t purpose = prover_ ? 1 + index_of(*prover_) : 0;
    std::array<std::uint64_t, 3> key = board.key();
    key[1] |= purpose << 56;
    Entry& slot = table_.items[hash_words(board.hash(), purpose) >> (64 - std::countr_zero(table_.items.size()))];
    Entry known = slot.key == key ? slot : Entry{key, -kInfinity, kInfinity, 0, 0};
    forget_what_is_too_shallow(known, board.mover(), depth);
    if (known.low >= beta || known.low == known.high) return {known.low, Move::sow(known.pit)};
    if (known.high <= alpha) return {known.high, Move::sow(known.pit)};

    Children children{};
    const std::size_t count = list_children(board, known.pit, depth, children);
    Found best{-kInfinity, children[0].move};
    line_.push_back(board.hash());
    for (std::size_t i = 0; i < count && best.value < beta && !is_late_; ++i) {
      B next = board;
      next.play(children[i].move);
      // After the first move, a window of no width asks only whether a move is better.
      const int floor = std::max(alpha, best.value);
      int value = worth(next, board.mover(), depth - 1, floor, i == 0 ? beta : floor + 1);
      if (i > 0 && floor < value && value < beta) value = worth(next, board.mover(), depth - 1, floor, beta);
      if (value > best.value) best = {value, children[i].move};
    }
    line_.pop_back();
    if (is_late_) return best;

    known.low = static_cast<std::int16_t>(best.value > alpha ? best.value : -kInfinity);
    known.high = static_cast<std::int16_t>(best.value < beta ? best.value : kInfinity);
    known.depth = static_cast<std::uint8_t>(depth);
    if (best.value > alpha || known.pit == 0) known.pit = static_cast<std::uint8_t>(best.move.pit());
    slot = known;
    return best;
  }

  // Of `next`, for the side that has just moved.
  int worth(const B& next, Side side, int depth, int alpha, int beta) {
    const int lead = kSeedParts * next.score().lead(side);
    if (next.over()) return lead;
    const int in_play = kSeedParts * sowing_net::seeds_in_play(next);
    if (lead - in_play >= beta) return lead - in_play;
    if (lead + in_play <= alpha) return lead + in_play;
    if (prover_ && depth == 0) return side == *prover_ ? lead - in_play : lead + in_play;
    if (!prover_ && std::find(line_.rbegin(), line_.rend(), next.hash()) != line_.rend()) {
      return kSeedParts * GameOf<B>::outcome_of_repetition(next).score.value_or(Score{}).lead(side);
    }
    return depth == 0 ? sowing_net::guess(net_, next, side) : -search(next, depth, -beta, -alpha).value;
  }

  // What the prover has reached holds at any depth.
  void forget_what_is_too_shallow(Entry& entry, Side mover, int depth) const {
    if (entry.depth >= depth) return;
    if (prover_ != mover) entry.low = -kInfinity;
    if (prover_ != opponent(mover)) entry.high = kInfinity;
  }

  // The likeliest best first: the move that was best before, and then by the net. Near the horizon, the lead must do.
  std::size_t list_children(const B& board, int best_pit, int depth, Children& children) const {
    std::size_t count = 0;
    for (int pit = board.rules().pits(); pit > 0; --pit) {
      if (!board.is_legal(Move::sow(pit))) continue;
      B next = board;
      next.play(Move::sow(pit));
      const int promise =
          pit == best_pit ? kInfinity : sowing_net::guess(depth > 2 ? net_ : nullptr, next, board.mover());
      const auto end = children.begin() + static_cast<std::ptrdiff_t>(count++);
      *end = {promise, Move::sow(pit)};
      std::rotate(std::ranges::upper_bound(children.begin(), end, promise, std::greater(), &Child::promise), end,
                  end + 1);
    }
    return count;
  }

  void count_node() {
    constexpr std::uint64_t kNodesALook = 1024;
    if (++nodes_ % kNodesALook != 0) return;
    throw_if_interrupted();
    is_late_ = time_->left() == Countdown::Seconds::zero();
  }

  const Net* net_;
  LargeArray<Entry> table_;
  std::vector<std::uint64_t> history_;

  std::optional<Side> prover_;
  const Countdown* time_ = nullptr;
  std::uint64_t nodes_ = 0;
  bool is_late_ = false;
  std::vector<std::uint64_t> line_;  // the history, and the way from the root
};

}  // namespace pitlog
