// Solves Kalah by a series of proofs about one target each (MTD(f)), after Irving, Donkers and Uiterwijk,
// "Solving Kalah" (2000).
//
// Say the value is known to be an even number from -10 to 10, and the guess is 2. "At least 2?" is proved, with a bound
// of 4. "At least 6?" is then refuted, so the value is 4. Each proof reuses the transposition table of those before.
//
// An estimate comes from passes, each of which goes further than the last. With a net, a pass is such a series of
// selective searches, wider each time. With none, it is a lookahead, a turn deeper each time.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <optional>

#include "pitlog/games/kalah/game.h"
#include "pitlog/games/kalah/solve/search.h"
#include "pitlog/games/kalah/solve/solver_tables.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

using Clock = std::chrono::steady_clock;

// Tuning. None of these changes a proved value: only the time that it takes, and estimates.

// A search with fewer seeds runs on one thread.
constexpr int kLeastSeedsForThreads = 32;
// The most seeds in play at which a proof takes seconds.
constexpr int kReachWithNet = 48;
constexpr int kReachWithoutNet = 36;
// The widths of the passes with a net. Past the last, a proof is hardly slower.
constexpr std::array kWidths{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17};
constexpr int kPassesBeforeProof = 7;
constexpr int kDeepestLookaheadPass = 60;
// In a lookahead, a seed in one's own row is worth this many parts.
constexpr int kHoldingParts = 4;
// The time is shared out: a tenth for the first guess, most for the proofs, and the rest for a last estimate.
constexpr double kFirstGuessTimeShare = 0.1;
constexpr double kProofTimeShare = 0.7;
// A solve that has taken this long tells each new bound.
constexpr std::chrono::seconds kLongSolve{5};

int lead_of(const KalahPosition& position, Side side) { return position.score().lead(side); }

KalahPosition played(KalahPosition position, Move move) {
  position.play(move);
  return position;
}

Clock::time_point deadline_after(Solver::Seconds time) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
}

// At the extremes, one side gets every seed in play. A swap can hand over the stores too.
Value widest_bounds(const KalahPosition& position, Side side) {
  if (position.swap_ahead()) return {-position.total_seeds(), position.total_seeds()};
  const int lead = lead_of(position, side);
  return {lead - seeds_in_play(position), lead + seeds_in_play(position), lead};
}

// How far one search may go.
struct Effort {
  Clock::time_point deadline;
  int width = 0;  // as in SearchContext
};

// An estimate for the mover, as the passes so far have left it.
struct Passes {
  int done = 0;
  Value value;  // its bounds are proved
  Move best;
};

class KalahSolver final : public Solver {
 public:
  KalahSolver(const RuleSet& rules, const SolverLimits& limits)
      : rules_(rules), threads_(thread_count(limits.threads)), tables_(rules, limits) {}

  Value solve(const Position& position, Side side, Seconds time, std::optional<int> guess) override {
    const KalahPosition& board = *position.kalah();
    if (board.over()) return {lead_of(board, side), lead_of(board, side), lead_of(board, side)};
    if (board.mover() != side) {
      return solve(position, board.mover(), time, guess ? std::optional(-*guess) : std::nullopt).reversed();
    }
    tables_.prepare(board);
    const auto deadline = deadline_after(time);

    // Step 1. Guess, since the nearer the first target is to the value, the fewer proofs it takes.
    Passes passes{.value = proved_bounds(board), .best = {}};
    Value& value = passes.value;
    if (guess) value.estimate = *guess;
    const bool has_guess =
        guess || value.exact() ||
        make_passes(board, passes_before_proof(board), deadline_after(time * kFirstGuessTimeShare), passes);

    // Step 2. Prove or refute one target after another, until the bounds meet. A proof takes many times as long as the
    // guess, so if that was not finished there is no hope.
    if (has_guess) prove_value(board, deadline_after(time * kProofTimeShare), value);

    // Step 3. If they have not met, the best answer left is a better estimate between them.
    if (!value.exact()) make_passes(board, INT32_MAX, deadline, passes);
    value.estimate = std::clamp(value.estimate, value.low, value.high);
    return value;
  }

  std::optional<bool> reaches(const Position& position, Side side, int value, Seconds time) override {
    tables_.prepare(*position.kalah());
    const auto bound = prove(*position.kalah(), side, value, {deadline_after(time)});
    return bound ? std::optional(*bound >= value) : std::nullopt;
  }

  Guess estimate(const Position& position, Seconds time) override {
    const KalahPosition& board = *position.kalah();
    tables_.prepare(board);
    Passes passes{.value = proved_bounds(board), .best = {}};
    make_passes(board, INT32_MAX, deadline_after(time), passes);
    return {std::clamp(passes.value.estimate, passes.value.low, passes.value.high), passes.best};
  }

  std::optional<int> recall(const Position& position, Side side) {
    const KalahPosition& board = *position.kalah();
    const Value value = proved_bounds(board);
    if (!value.exact()) return std::nullopt;
    return board.mover() == side ? value.low : -value.low;
  }

  [[nodiscard]] bool is_within_reach(const Position& position) const override {
    const KalahPosition& board = *position.kalah();
    return seeds_in_play(board) <= (tables_.net_for(board) != nullptr ? kReachWithNet : kReachWithoutNet);
  }

 private:
  // When every seed is counted in the end, only every other difference can occur.
  [[nodiscard]] int step() const { return Kalah::stores_every_seed(rules_) ? 2 : 1; }
  [[nodiscard]] int whole_steps(int distance) const { return distance / step() * step(); }

  // Calls `work` with the fastest board for `position` and its node there.
  template <class Work>
  auto on_board(const KalahPosition& position, Work work) const {
    if (PackedKalah::fits(position)) return work(PackedBoard(rules_), PackedBoard::node_of(position));
    return work(WideBoard(rules_), WideBoard::node_of(position));
  }

  [[nodiscard]] std::uint64_t key_of(const KalahPosition& position) const {
    return on_board(position, [](const auto& board, const auto& node) { return board.key(node); });
  }

  // For the mover, with no search.
  Value proved_bounds(const KalahPosition& position) {
    Value value = widest_bounds(position, position.mover());
    if (position.over() || position.swap_ahead() || !tables_.is_early(position)) return value;
    const ProofBook::Bounds kept = tables_.book().find(key_of(position));
    const int lead = lead_of(position, position.mover());
    value.low = std::max(value.low, value.high - whole_steps(value.high - lead - kept.low));
    value.high = std::min(value.high, value.low + whole_steps(lead + kept.high - value.low));
    value.estimate = std::clamp(value.estimate, value.low, value.high);
    return value;
  }

  // One search of the series, near `value.estimate`. `bound_for` is given the target. False if time ran out.
  template <class BoundFor>
  bool narrow(Value& value, BoundFor bound_for) const {
    // The target is above `low` and at most `high`, so either answer moves a bound.
    const int wanted = std::clamp(value.estimate, value.low + step(), value.high);
    const int target = value.low + whole_steps(wanted - value.low);
    const std::optional<int> found = bound_for(target);
    if (!found) return false;
    // Only a selective search can contradict the bounds. The new one is rounded inwards, to a value that can occur.
    const int bound = std::clamp(*found, value.low, value.high);
    if (bound >= target) {
      value.low = value.high - whole_steps(value.high - bound);
      value.estimate = value.low;
    } else {
      value.high = value.low + whole_steps(bound - value.low);
      value.estimate = value.high;
    }
    return true;
  }

  void prove_value(const KalahPosition& position, Clock::time_point deadline, Value& value) {
    const auto start = Clock::now();
    const auto proof = [&](int target) { return prove(position, position.mover(), target, {deadline}); };
    while (!value.exact() && narrow(value, proof)) {
      if (value.exact() || Clock::now() - start < kLongSolve) continue;
      notify(say("{0} is proved to be worth from {1} to {2} to {3}", position.text(), with_sign(value.low),
                 with_sign(value.high), side_name(position.mover())));
    }
  }

  // A longer proof is worth a better first guess.
  [[nodiscard]] int passes_before_proof(const KalahPosition& position) const {
    if (tables_.net_for(position) != nullptr) return kPassesBeforeProof;
    return std::clamp((seeds_in_play(position) - 20) / 3, 1, 8);
  }

  // Goes on until `last` are done, and returns whether they are. The first is made whatever the time.
  bool make_passes(const KalahPosition& position, int last, Clock::time_point deadline, Passes& passes) {
    const bool has_net = tables_.net_for(position) != nullptr;
    if (passes.best == Move()) look_ahead(position, 1, Clock::time_point::max(), passes);
    last = std::min(last, has_net ? static_cast<int>(kWidths.size()) : kDeepestLookaheadPass);
    while (passes.done < last) {
      if (Clock::now() >= deadline) return false;
      const bool is_finished = has_net ? search_selectively(position, {deadline, kWidths.at(passes.done)}, passes)
                                       : look_ahead(position, passes.done + 1, deadline, passes);
      if (!is_finished) return false;
      ++passes.done;
    }
    return true;
  }

  // What an unfinished pass has found is kept too, as it looked further than the one before.
  bool search_selectively(const KalahPosition& position, const Effort& effort, Passes& passes) {
    Value value = passes.value;
    deepest_turn_ = 0;
    const auto search = [&](int target) { return prove_by_moves(position, target, effort, passes.best); };
    while (!value.exact() && narrow(value, search)) passes.value.estimate = value.estimate;
    passes.value.depth = std::max(passes.value.depth, deepest_turn_ + 1);
    return value.exact();
  }

  bool look_ahead(const KalahPosition& position, int turns, Clock::time_point deadline, Passes& passes) {
    SearchContext context;
    context.deadline = deadline;
    const auto [parts, move] = best_by_lookahead(position, turns, context);
    throw_if_interrupted();
    if (context.stop) return false;
    // To the nearest value that can occur.
    const double steps = (static_cast<double>(parts) / kSeedParts - passes.value.low) / step();
    passes.value.estimate = passes.value.low + step() * static_cast<int>(std::lround(steps));
    passes.value.depth = turns;
    passes.best = move;
    return true;
  }

  // The value is in kSeedParts.
  Guess best_by_lookahead(const KalahPosition& position, int turns, SearchContext& context) const {
    Guess best{INT32_MIN, {}};
    for (const Move move : position.legal_moves()) {
      const KalahPosition next = played(position, move);
      const bool again = next.mover() == position.mover();
      const int parts = guess_by_lookahead(next, turns - 1, context);
      if ((again ? parts : -parts) > best.value) best = {again ? parts : -parts, move};
    }
    return best;
  }

  // For the mover, in kSeedParts.
  int guess_by_lookahead(const KalahPosition& position, int turns, SearchContext& context) const {
    const int lead = kSeedParts * lead_of(position, position.mover());
    if (position.over()) return lead;
    if (position.swap_ahead()) return best_by_lookahead(position, turns, context).value;
    const int seeds = seeds_in_play(position);
    if (const KalahNet* net = tables_.net_for(position))
      return lead + net->guess(PackedBoard::node_of(position), seeds);
    return lead + on_board(position, [&](const auto& board, const auto& node) {
             return CountingLookahead(board, context, kHoldingParts).guess(node, seeds, turns);
           });
  }

  // A bound on the value for `side`: a lower one if it is at least `target`, and otherwise an upper one.
  std::optional<int> prove(const KalahPosition& position, Side side, int target, const Effort& effort) {
    if (position.over()) return lead_of(position, side);
    if (position.mover() != side) {
      // "At least 3 for us" is the opposite of "at least -2 for them".
      const auto bound = prove(position, opponent(side), 1 - target, effort);
      return bound ? std::optional(-*bound) : std::nullopt;
    }
    // The swap depends on the stores, so the few plies before it are searched here.
    if (position.swap_ahead()) {
      SearchContext untimed;
      Move likeliest = best_by_lookahead(position, 1, untimed).move;
      return prove_by_moves(position, target, effort, likeliest);
    }
    const int lead = lead_of(position, side);
    const std::optional<int> bound = search_on_threads(position, target - lead, effort);
    if (!bound) return std::nullopt;
    if (effort.width == 0 && tables_.is_early(position)) {
      const int seeds = seeds_in_play(position);
      const bool is_lower = lead + *bound >= target;
      tables_.book().keep(key_of(position), is_lower ? *bound : -seeds, is_lower ? seeds : *bound);
    }
    return lead + *bound;
  }

  // As `prove`, for the mover. It tries `best` first, and sets it to the move that reaches the target, if one does.
  std::optional<int> prove_by_moves(const KalahPosition& position, int target, const Effort& effort, Move& best) {
    const MoveList legal = position.legal_moves();
    std::vector<Move> moves(legal.begin(), legal.end());
    std::stable_partition(moves.begin(), moves.end(), [&](Move move) { return move == best; });
    int highest = -KalahPosition::kMaxSeeds;
    for (const Move move : moves) {
      const auto bound = prove(played(position, move), position.mover(), target, effort);
      if (!bound) return std::nullopt;
      highest = std::max(highest, *bound);
      if (highest < target) continue;
      best = move;
      break;
    }
    return highest;
  }

  // The target and the bound count only the seeds in play.
  std::optional<int> search_on_threads(const KalahPosition& position, int target, const Effort& effort) {
    SearchContext context;
    context.width = effort.width;
    context.deadline = effort.deadline;
    tables_.equip(context, position);
    const int seeds = seeds_in_play(position);
    const int threads = seeds >= kLeastSeedsForThreads ? threads_ : 1;
    std::optional<int> bound;
    for_each_parallel(threads, static_cast<std::size_t>(threads), [&](std::size_t /*thread*/) {
      on_board(position, [&](const auto& board, const auto& node) {
        KalahSearch search(board, context);
        const int found = search.prove(node, seeds, target);
        // The first thread to finish has the answer, and stops the others. If time stopped them all, there is none.
        if (context.stop.exchange(true)) return;
        bound = found;
        deepest_turn_ = std::max(deepest_turn_, search.deepest_turn());
      });
    });
    throw_if_interrupted();
    return bound;
  }

  RuleSet rules_;
  int threads_;
  SolverTables tables_;
  int deepest_turn_ = 0;  // of the searches of the present pass
};

}  // namespace

std::unique_ptr<Solver> Kalah::make_solver(const RuleSet& rules, const SolverLimits& limits) {
  return std::make_unique<KalahSolver>(rules, limits);
}

RecallValue Kalah::cached_values(const RuleSet& rules) {
  const auto solver = std::make_shared<KalahSolver>(rules, SolverLimits());
  return [solver](const Position& position, Side side) { return solver->recall(position, side); };
}

}  // namespace pitlog
