#include "pitlog/games/kalah/records/buggy_board.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "pitlog/games/known_options.h"

namespace pitlog {

bool BuggyBoard::knows(const RuleSet& rules) {
  static const KnownOptions known(
      Game::kalah, {"pits", "seeds", "capture=own,any,empty,none,facing", "end=either,mover",
                    "leftover=owner,finisher,none", "pie=off,turn,sowing", "sowing=single,relay", "again=on,off"});
  return known.cover(rules);
}

BuggyBoard::BuggyBoard(const KalahPosition& position, Bug bug)
    : rules_(position.rules()), bug_(bug), swap_ahead_(position.swap_ahead()) {
  for (const Side side : {Side::south, Side::north}) {
    for (int pit = 1; pit <= rules_.pits(); ++pit) cells_.push_back(position.seeds(side, pit));
    cells_.push_back(position.store(side));
  }
  if (!position.over()) mover_ = position.mover();
}

std::vector<int> BuggyBoard::logged_cells() const {
  std::vector<int> cells = cells_;
  const auto north = cells.begin() + first_pit(Side::north);
  if (bug_ == Bug::mirrored_south) std::reverse(cells.begin(), north - 1);
  if (bug_ == Bug::mirrored_north) std::reverse(north, cells.end() - 1);
  if (bug_ == Bug::sides_exchanged) std::rotate(cells.begin(), north, cells.end());
  return cells;
}

Score BuggyBoard::logged_score() const {
  const std::vector<int> cells = logged_cells();
  return {cells[store(Side::south)], cells[store(Side::north)]};
}

int BuggyBoard::seeds_in_row(Side side) const {
  return std::accumulate(cells_.begin() + first_pit(side), cells_.begin() + store(side), 0);
}

bool BuggyBoard::is_legal(Move move) const {
  if (move == Move::swap()) return swap_ahead_ && mover_ == Side::north;
  return mover_ && move.is_sowing() && move.pit() <= rules_.pits() && cells_[first_pit(*mover_) + move.pit() - 1] > 0;
}

void BuggyBoard::play(Move move) {
  assert(knows(rules_) && is_legal(move));
  const Side side = *mover_;
  const bool opens_pie = swap_ahead_ && side == Side::south && rules_.pie() == Pie::sowing;
  if (side == Side::north) swap_ahead_ = false;
  if (move == Move::swap()) {
    std::rotate(cells_.begin(), cells_.begin() + first_pit(Side::north), cells_.end());
    pass_turn_to(Side::south);
    return;
  }

  int last = first_pit(side) + move.pit() - 1;
  do {
    last = sow(side, last);
  } while (rules_.has_relays() && !is_store(last) && cells_[last] > 1);
  const bool captured = capture(side, last);
  const bool earned = last == store(side) && rules_.has_extra_moves() && !opens_pie && bug_ != Bug::no_extra_move;
  const bool again = earned || (captured && bug_ == Bug::extra_move_after_capture);
  pass_turn_to(again ? side : opponent(side));
}

// Returns where the last seed fell.
int BuggyBoard::sow(Side side, int from) {
  int at = from;
  int hand = std::exchange(cells_[from], 0);
  while (hand > 0) {
    at = (at + 1) % static_cast<int>(cells_.size());
    if (at == store(opponent(side)) && bug_ != Bug::sows_opponents_store) continue;
    if (at == from && bug_ == Bug::skips_emptied_pit) continue;
    ++cells_[at];
    --hand;
  }
  return at;
}

bool BuggyBoard::capture(Side side, int last) {
  const Capture rule = rules_.capture();
  if (is_store(last) || cells_[last] != 1 || bug_ == Bug::never_captures || rule == Capture::none) return false;
  const bool own = last >= first_pit(side) && last < store(side);
  if (!own && rule != Capture::any && bug_ != Bug::captures_on_either_side) return false;
  int& facing = cells_[2 * rules_.pits() - last];
  const bool takes_alone = rule == Capture::empty || (bug_ == Bug::captures_opposite_empty && own);
  if (facing == 0 && !takes_alone) return false;

  cells_[store(side)] += std::exchange(facing, 0);
  const bool stays = rule == Capture::facing || bug_ == Bug::leaves_capturing_seed;
  if (!stays) cells_[store(side)] += std::exchange(cells_[last], 0);
  return true;
}

void BuggyBoard::pass_turn_to(Side next) {
  const bool either_row_ends = rules_.ending() == Ending::either && bug_ != Bug::plays_on_with_empty_row;
  const bool over = seeds_in_row(next) == 0 || (either_row_ends && seeds_in_row(opponent(next)) == 0);
  mover_ = over ? std::nullopt : std::optional(next);
  if (!over || bug_ == Bug::no_sweep) return;
  const bool to_owner = (rules_.leftover() == Leftover::owner) != (bug_ == Bug::sweeps_to_other_side);
  for (const Side side : {Side::south, Side::north}) {
    if (rules_.leftover() != Leftover::none) cells_[store(to_owner ? side : opponent(side))] += seeds_in_row(side);
    std::fill_n(cells_.begin() + first_pit(side), rules_.pits(), 0);
  }
}

}  // namespace pitlog
