// Proves that a Kalah node's value is at least some target, or that it is not.
//
// This is alpha-beta with a null window. A value counts only the seeds still in play (see search_boards.h), so the
// target changes on the way down. Say it is 3, and a move stores 1 seed. If the mover goes again, the child must be
// worth at least 2. If the turn passes, it must be worth at most -2 to the opponent, and so miss a target of -1.
//
// The only bounds assumed are that nobody gets more seeds than are in play, so every capture rule is served.
//
// A selective search is the same but for one thing: it does not search a move that the net puts further from the target
// than a margin, and takes the net's word for it. What it finds is an estimate. Each width has keys of its own, so that
// its bounds are never taken for another's.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "pitlog/games/kalah/solve/lookahead.h"
#include "pitlog/games/kalah/solve/search_context.h"

namespace pitlog {

template <class Board>
class KalahSearch {
 public:
  using Node = typename Board::Node;

  KalahSearch(const Board& board, SearchContext& context)
      : board_(board),
        context_(context),
        transpositions_(*context.transpositions),
        tablebase_seeds_(context.tablebase != nullptr ? context.tablebase->seeds() : 0),
        most_seeds_forgotten_(tablebase_seeds_ >= kLargeTablebase ? tablebase_seeds_ + kForgottenDistance : 0),
        key_salt_(static_cast<std::uint64_t>(context.width) * 0xD1342543DE82EF95U) {
    assert(context.width == 0 || (context.net != nullptr && context.book == nullptr));
  }

  /// At least `target` and a lower bound, or less and an upper bound. It means nothing once `context.stop` is set.
  int prove(const Node& node, int seeds, int target) {
    if (seeds <= tablebase_seeds_) return *entry_of(node);
    if (target > seeds) return seeds;
    if (target <= -seeds) return -seeds;
    return search(node, key_of(node, seeds), seeds, target, Outlook::open);
  }

  /// The most turns that it has looked ahead.
  [[nodiscard]] int deepest_turn() const { return deepest_turn_; }

 private:
  using Bounds = TranspositionTable::Bounds;
  static constexpr bool kIsPacked = std::is_same_v<Board, PackedBoard>;

  // A move that may have to be searched.
  struct Candidate {
    Child<Node> child;
    std::uint64_t key;         // set if the child is beyond the tablebase
    const std::int8_t* entry;  // set if it is in the tablebase
    int guess;                 // the net's, of its worth, in kSeedParts; or kNoGuess
    int promise;               // the higher, the sooner it is searched
  };
  static constexpr int kNoGuess = -kBeyondAnyGuess;

  // What the net said of a node, one ply earlier. If it fails, every move is searched, so their order hardly matters.
  enum class Outlook { open, likely_to_fail };

  // Tuning. None of these changes a proved value: only the time that it takes, and estimates.

  static constexpr int kNodesPerClockCheck = 1024;
  // A bound that took this many nodes goes into the book.
  static constexpr std::uint64_t kNodesWorthKeeping = 1 << 17;
  // So few seeds beyond a large tablebase, a node is searched again sooner than the transposition table is read. With
  // fewer seeds on the board, long runs of moves store nothing, and their many orders need the table.
  static constexpr int kForgottenDistance = 4;
  static constexpr int kLargeTablebase = 18;
  // With no net: the more seeds there are, the more a wrong first move costs, and the further it pays to look when
  // ordering moves. That is one turn for each 4 seeds beyond 24, up to 6 turns.
  static constexpr int kSeedsWithoutLookahead = 24;
  static constexpr int kSeedsPerLookaheadTurn = 4;
  static constexpr int kDeepestLookahead = 6;
  // What an extra move adds to a move's promise: seeds if nothing is guessed, and parts on top of a guess.
  static constexpr int kExtraMoveSeeds = 3;
  static constexpr int kExtraMoveParts = 12;
  // With a net, distances are in seeds beyond the tablebase. Nearer than the first, asking costs more than it saves.
  // From the second on, it is asked a ply later, and one more for each few seeds.
  static constexpr int kLeastDistanceForNet = 8;
  static constexpr int kLeastDistanceForNetLookahead = 18;
  static constexpr int kSeedsPerNetLookaheadPly = 5;
  static constexpr int kDeepestNetLookahead = 4;
  // What is added to the net's guess for a move's promise. A quick refutation is worth more than the best one, and
  // storing seeds brings the tablebase nearer.
  static constexpr int kNetPartsPerStoredSeed = 30;
  static constexpr int kNetExtraMoveParts = 8;
  // For each unit of width, a selective search's margin is so many parts, and one more for each few seeds of distance.
  static constexpr int kLeastMarginParts = 12;
  static constexpr int kSeedsPerMarginPart = 4;
  // With fewer seeds, a search is over before another thread would gain by putting it off.
  static constexpr int kLeastSeedsToPutOff = 28;

  [[nodiscard]] std::uint64_t key_of(const Node& node, int seeds) const {
    if (seeds <= most_seeds_forgotten_) return kNoKey;
    const std::uint64_t key = board_.key(node);
    return key == kNoKey ? key : key ^ key_salt_;
  }

  [[nodiscard]] const std::int8_t* entry_of(const Node& node) const {
    if constexpr (kIsPacked) return context_.tablebase->entry(node);
    return nullptr;
  }

  // Settles the moves that need no search, and leaves the other `count` in `candidates`. Returns the best bound of the
  // settled ones; if that reaches `target`, the list is incomplete and is not needed.
  int settle_moves(const Node& node, int seeds, int target, Candidate* candidates, int& count) {
    int best = -seeds;
    int listed = 0;
    // First by counting seeds. The other moves' table entries are prefetched, so that their cache misses overlap.
    board_.for_each_child(node, seeds, [&](const Child<Node>& child) {
      const int low = child.gain - child.seeds;
      const int high = child.gain + child.seeds;
      if (low >= target || high < target) {
        best = std::max(best, low >= target ? low : high);
        return best < target;
      }
      Candidate& candidate = candidates[listed++];
      candidate.child = child;
      candidate.guess = kNoGuess;
      if (child.seeds <= tablebase_seeds_) {
        candidate.entry = entry_of(child.node);
        __builtin_prefetch(candidate.entry);
      } else {
        candidate.key = key_of(child.node, child.seeds);
        transpositions_.prefetch(candidate.key);
      }
      return true;
    });
    // Then by the tablebase and the transposition table.
    count = 0;
    for (int i = 0; i < listed && best < target; ++i) {
      const Child<Node>& child = candidates[i].child;
      if (child.seeds <= tablebase_seeds_) {
        best = std::max(best, child.worth(*candidates[i].entry));
        continue;
      }
      // If the turn passes, the opponent's upper bound is the mover's lower one.
      const Bounds bounds = transpositions_.find(candidates[i].key);
      const int low = child.worth(child.again ? bounds.low : bounds.high);
      const int high = child.worth(child.again ? bounds.high : bounds.low);
      if (low >= target || high < target) {
        best = std::max(best, low >= target ? low : high);
      } else {
        candidates[count++] = candidates[i];
      }
    }
    return best;
  }

  // Seeds in one's own row would make a better guess, but a worse order: a proof is shortest when they are stored.
  void weigh_by_counting(std::span<Candidate> candidates, int seeds) {
    const int turns = std::clamp((seeds - kSeedsWithoutLookahead) / kSeedsPerLookaheadTurn, 0, kDeepestLookahead);
    CountingLookahead<Board> lookahead(board_, context_, 0);
    for (Candidate& candidate : candidates) {
      const Child<Node>& child = candidate.child;
      if (child.again && (turns == 0 || context_.net != nullptr)) {
        // Of two extra moves, the one nearer the store goes first, as it leaves the other's pit undisturbed.
        candidate.promise = kSeedParts * (child.gain + kExtraMoveSeeds) + child.pit;
      } else {
        const int depth = context_.net != nullptr ? 1 : turns + 1;
        candidate.promise = lookahead.guess_move(child, depth) + (child.again ? kExtraMoveParts : 0);
      }
    }
  }

  void weigh_by_net(std::span<Candidate> candidates, int seeds) {
    if constexpr (kIsPacked) {
      const int beyond = seeds - tablebase_seeds_ - kLeastDistanceForNetLookahead;
      const int plies = beyond < 0 ? 0 : std::min(1 + beyond / kSeedsPerNetLookaheadPly, kDeepestNetLookahead);
      const NetLookahead lookahead(board_, *context_.net);
      for (Candidate& candidate : candidates) {
        const Child<Node>& child = candidate.child;
        candidate.guess = lookahead.guess_move(child, plies);
        candidate.promise = candidate.guess + kNetPartsPerStoredSeed * child.gain;
        if (child.again) candidate.promise += kNetExtraMoveParts;
      }
    }
  }

  // Settles the moves whose guess is far from the target, as `settle_moves` does the sure ones.
  int settle_by_guesses(Candidate* candidates, int& count, int seeds, int target) const {
    const int margin = context_.width * (kLeastMarginParts + (seeds - tablebase_seeds_) / kSeedsPerMarginPart);
    // The nearest values that can occur on either side of the target.
    const int step = context_.has_parity ? 2 : 1;
    const int success = target + ((target + seeds) & (step - 1));
    const int failure = success - step;
    const int threshold = kSeedParts * (success + failure) / 2;
    int best = -seeds;
    int left = 0;
    for (int i = 0; i < count; ++i) {
      if (candidates[i].guess > threshold + margin) return success;
      if (candidates[i].guess < threshold - margin) {
        best = failure;
      } else {
        candidates[left++] = candidates[i];
      }
    }
    count = left;
    return best;
  }

  // An insertion sort, the most promising first. `best_pit` proved an earlier target here, or is 0.
  static void sort_moves(Candidate* candidates, int count, int best_pit) {
    for (int i = 0; i < count; ++i) {
      Candidate candidate = candidates[i];
      if (candidate.child.pit == best_pit) candidate.promise = kBeyondAnyGuess;
      int at = i;
      while (at > 0 && candidates[at - 1].promise < candidate.promise) {
        candidates[at] = candidates[at - 1];
        --at;
      }
      candidates[at] = candidate;
    }
  }

  // If the turn passes, the child fails when the move succeeds.
  static Outlook outlook_of_child(const Candidate& candidate, int target) {
    if (candidate.guess == kNoGuess) return Outlook::open;
    const bool fails =
        candidate.child.again ? candidate.guess < kSeedParts * target : candidate.guess > kSeedParts * (target - 1);
    return fails ? Outlook::likely_to_fail : Outlook::open;
  }

  int search_move(const Candidate& candidate, int target) {
    const Child<Node>& child = candidate.child;
    const int child_target = child.again ? target - child.gain : child.gain - target + 1;
    const int turns = child.again ? 0 : 1;
    turn_ += turns;
    deepest_turn_ = std::max(deepest_turn_, turn_);
    const int bound = search(child.node, candidate.key, child.seeds, child_target, outlook_of_child(candidate, target));
    turn_ -= turns;
    return child.worth(bound);
  }

  // As `prove`, for a node that is beyond the tablebase.
  int search(const Node& node, std::uint64_t key, int seeds, int target, Outlook outlook) {
    // Step 1. Another order of moves, another thread or an earlier proof may have answered already.
    Bounds bounds = transpositions_.find(key);
    if (bounds.low >= target) return bounds.low;
    if (bounds.high < target) return bounds.high;

    // Step 2. Look at the clock now and then. It sets `context_.stop`.
    ++nodes_;
    if (nodes_ % kNodesPerClockCheck == 0) context_.out_of_time();
    const std::uint64_t nodes_before = nodes_;

    // Step 3. One move that reaches the target is a proof, so try all the cheap answers before any search.
    std::array<Candidate, 2 * Board::kMostMoves> candidates;  // each move may be listed again in step 5
    int count = 0;
    int best = settle_moves(node, seeds, target, candidates.data(), count);

    // Step 4. Put the likeliest move first: if it succeeds, the others are never searched.
    const bool is_selective = context_.width > 0;
    if (best < target && count > (is_selective ? 0 : 1)) {
      const bool is_worth_asking = is_selective || outlook == Outlook::open;
      if (context_.net != nullptr && is_worth_asking && seeds >= tablebase_seeds_ + kLeastDistanceForNet) {
        weigh_by_net({candidates.data(), static_cast<std::size_t>(count)}, seeds);
        if (is_selective) best = std::max(best, settle_by_guesses(candidates.data(), count, seeds, target));
      } else {
        weigh_by_counting({candidates.data(), static_cast<std::size_t>(count)}, seeds);
      }
      sort_moves(candidates.data(), count, bounds.pit);
    }

    const int first_round = count;
    for (int i = 0; i < count && best < target; ++i) {
      // Step 5. Put off, once, a move that another thread is in: its answer may be in the table by the time we return.
      // The first move is never put off, since the others are needed only if it fails.
      const Candidate& candidate = candidates[i];
      std::atomic<std::uint64_t>* busy = nullptr;
      if (i > 0 && seeds >= kLeastSeedsToPutOff) busy = &context_.busy_slot(candidate.key);
      if (busy != nullptr && i < first_round && busy->load(std::memory_order_relaxed) == candidate.key) {
        candidates[count++] = candidate;
        continue;
      }

      // Step 6. Search the move. A search that was stopped has proved nothing, and must not reach the table.
      if (busy != nullptr) busy->store(candidate.key, std::memory_order_relaxed);
      best = std::max(best, search_move(candidate, target));
      if (busy != nullptr) busy->store(0, std::memory_order_relaxed);
      if (context_.stop.load(std::memory_order_relaxed)) return 0;
      if (best >= target) bounds.pit = candidate.child.pit;
    }

    // Step 7. Keep the new bound, with what it cost, so that the table gives up its cheap entries first.
    std::int16_t& proved = best >= target ? bounds.low : bounds.high;
    proved = static_cast<std::int16_t>(best);
    bounds.work = std::max(bounds.work, static_cast<std::uint16_t>(std::bit_width(nodes_ - nodes_before + 1)));
    transpositions_.store(key, bounds);
    if (nodes_ - nodes_before >= kNodesWorthKeeping && context_.book != nullptr) {
      context_.book->keep(key, bounds.low, bounds.high);
    }
    return best;
  }

  const Board board_;
  SearchContext& context_;
  TranspositionTable& transpositions_;
  int tablebase_seeds_;
  int most_seeds_forgotten_;
  std::uint64_t key_salt_;
  int turn_ = 1;
  int deepest_turn_ = 1;
  std::uint64_t nodes_ = 0;
};

}  // namespace pitlog
