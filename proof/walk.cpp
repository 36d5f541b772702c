#include "walk.h"

#include <mutex>
#include <string>
#include <vector>

#include "known_bounds.h"

namespace proof {
namespace {

// Each function that is asked whether a side gets `need` seeds answers with a bound of its share: a lower bound that is
// at least `need`, or an upper bound that is less.
class Walker {
 public:
  Walker(Capture capture, const Endgames& endgames, const Witness& witness, KnownBounds& known)
      : capture_(capture), endgames_(endgames), witness_(witness), known_(known) {}

  [[nodiscard]] std::uint64_t boards() const { return boards_; }

  int bound_of_move(const Step& step, int need) {
    // Where the turn passes, the move succeeds unless the opponent gets too many.
    const int own_need = need - step.stored;
    return step.share(bound_of_board(step.board, step.seeds, step.again ? own_need : step.seeds - own_need + 1));
  }

  int bound_of_board(const Board& board, int seeds, int need) {
    const std::uint64_t number = number_of(board);
    Bounds bounds = bounds_at_hand(board, seeds, number);
    if (bounds.least >= need) return bounds.least;
    if (bounds.most < need) return bounds.most;

    const std::uint64_t boards_before = boards_++;
    const int best = bound_by_moves(board, seeds, need);
    (best >= need ? bounds.least : bounds.most) = best;
    known_.keep(number, bounds, boards_ - boards_before);
    return best;
  }

 private:
  struct Option {
    Step step;
    std::uint64_t number;
    int hint;
  };

  [[nodiscard]] Bounds bounds_at_hand(const Board& board, int seeds, std::uint64_t number) const {
    if (seeds <= endgames_.most_seeds()) return {endgames_.value(number), endgames_.value(number)};
    if (board.is_over()) return {seeds_in(board.mover), seeds_in(board.mover)};
    const Bounds known = known_.find(number);
    return {known.least, std::min(known.most, seeds)};
  }

  int bound_by_moves(const Board& board, int seeds, int need) {
    std::array<Option, kPits> options;
    int count = 0;
    for (int pit = 0; pit < kPits; ++pit) {
      if (board.mover[pit] == 0) continue;
      Option& option = options[count++];
      option.step = sow(board, seeds, pit, capture_);
      option.number = number_of(option.step.board);
      if (option.step.seeds <= endgames_.most_seeds()) {
        __builtin_prefetch(&endgames_.value(option.number));
      } else {
        known_.prefetch(option.number);
      }
    }

    // First the moves whose answer is at hand. The others stay open.
    int best = 0;
    int open = 0;
    for (const Option& option : std::span(options).first(count)) {
      const Step& step = option.step;
      const Bounds bounds = bounds_at_hand(step.board, step.seeds, option.number);
      const int least = step.share(step.again ? bounds.least : bounds.most);
      const int most = step.share(step.again ? bounds.most : bounds.least);
      if (least >= need) return least;
      if (most < need) {
        best = std::max(best, most);
      } else {
        options[open++] = option;
      }
    }

    std::span<Option> left = std::span(options).first(open);
    for (Option& option : left) option.hint = open > 1 ? witness_.hint(option.step) : 0;
    for (; !left.empty() && best < need; left = left.subspan(1)) {
      std::iter_swap(left.begin(), std::ranges::max_element(left, {}, &Option::hint));
      best = std::max(best, bound_of_move(left[0].step, need));
    }
    return best;
  }

  Capture capture_;
  const Endgames& endgames_;
  const Witness& witness_;
  KnownBounds& known_;
  std::uint64_t boards_ = 0;
};

// Half of a claim: South's lead is at least so much, or at most.
struct Goal {
  Claim claim;
  bool is_least;

  [[nodiscard]] std::string verdict(bool holds) const {
    const std::string when = claim.first_pit ? "after pit " + std::to_string(*claim.first_pit + 1) : "at the start";
    const char* if_so = is_least ? " is at least " : " is at most ";
    const char* if_not = is_least ? " is less than " : " is more than ";
    return "South's lead " + when + (holds ? if_so : if_not) + std::to_string(claim.lead);
  }
};

std::vector<Goal> goals_of(std::span<const Claim> claims) {
  std::vector<Goal> goals;
  for (const Claim& claim : claims) {
    if (claim.lead % 2 != 0) throw Refuted("a lead is even, since the seeds are, and all of them are shared out");
    goals.push_back({claim, true});
    for (int pit = 0; pit < kPits; ++pit) {
      if (claim.first_pit.value_or(pit) == pit) goals.push_back({{pit, claim.lead}, false});
    }
  }
  return goals;
}

}  // namespace

void check_claims(Capture capture, int seeds_in_pit, std::span<const Claim> claims, const Endgames& endgames,
                  const Witness& witness, std::ostream& progress) {
  Board start;
  start.mover.fill(static_cast<std::uint8_t>(seeds_in_pit));
  start.waiter = start.mover;
  const int seeds = start.seeds();
  if (seeds_in_pit < 1 || seeds > kMostSeeds) throw std::invalid_argument("a pit starts with 1 to 6 seeds");

  const std::vector<Goal> goals = goals_of(claims);
  KnownBounds known(std::size_t{1} << std::min(12 + 4 * seeds_in_pit, 32));  // 256 MB for four seeds, then 4 GB
  std::mutex progress_guard;
  on_all_cores(goals.size(), [&](std::size_t job) {
    const auto& [claim, is_least] = goals[job];
    const int share = (seeds + claim.lead) / 2;
    const int need = is_least ? share : share + 1;
    Walker walker(capture, endgames, witness, known);
    const int bound = claim.first_pit ? walker.bound_of_move(sow(start, seeds, *claim.first_pit, capture), need)
                                      : walker.bound_of_board(start, seeds, need);
    const bool holds = (bound >= need) == is_least;
    if (!holds) throw Refuted(goals[job].verdict(holds));
    const std::lock_guard lock(progress_guard);
    progress << goals[job].verdict(holds) << ", by " << walker.boards() << " boards." << std::endl;
  });
}

}  // namespace proof
