#include "endgames.h"

#include <string>
#include <vector>

#include "numbering.h"

namespace proof {
namespace {

// Appends each way to put `seeds` into the first `pits` pits of `row`.
void append_rows(Row row, int pits, int seeds, std::vector<Row>& rows) {
  if (pits == 0) {
    if (seeds == 0) rows.push_back(row);
    return;
  }
  for (int in_last = seeds; in_last >= 0; --in_last) {
    row[pits - 1] = static_cast<std::uint8_t>(in_last);
    append_rows(row, pits - 1, seeds - in_last, rows);
  }
}

template <class Visit>
void for_each_board(int seeds, const Visit& visit) {
  std::atomic<std::uint64_t> visited = 0;
  for (int movers_seeds = 0; movers_seeds <= seeds; ++movers_seeds) {
    std::vector<Row> movers;
    std::vector<Row> waiters;
    append_rows({}, kPits, movers_seeds, movers);
    append_rows({}, kPits, seeds - movers_seeds, waiters);
    const std::size_t jobs = std::min<std::size_t>(movers.size(), 64);
    on_all_cores(jobs, [&](std::size_t job) {
      const std::size_t first = movers.size() * job / jobs;
      const std::size_t end = movers.size() * (job + 1) / jobs;
      for (std::size_t i = first; i < end; ++i) {
        for (const Row& waiter : waiters) visit(Board{movers[i], waiter});
      }
      visited += (end - first) * waiters.size();
    });
  }
  if (visited != boards_up_to(seeds) - boards_up_to(seeds - 1)) throw std::logic_error("some boards were left out");
}

std::string text_of(const Row& row) {
  std::string text;
  for (const int seeds : row) text += (text.empty() ? "" : ",") + std::to_string(seeds);
  return text;
}

}  // namespace

Endgames::Endgames(Capture capture, int most_seeds, const Witness& witness)
    : capture_(capture), most_seeds_(most_seeds), values_(boards_up_to(most_seeds)) {
  // The values are copied first, so that what is checked is what the walk will read.
  for (int seeds = 0; seeds <= most_seeds; ++seeds) {
    for_each_board(seeds, [&](const Board& board) {
      values_[number_of(board)] = static_cast<std::uint8_t>(witness.value(board));
    });
    for_each_board(seeds, [&](const Board& board) {
      const int said = values_[number_of(board)];
      const int found = value_by_rules(board, seeds);
      if (said == found) return;
      throw Refuted("the table gives the mover of " + text_of(board.mover) + "/" + text_of(board.waiter) + " " +
                    std::to_string(said) + " of its seeds, and by its moves it gets " + std::to_string(found));
    });
  }
}

int Endgames::value_by_rules(const Board& board, int seeds) const {
  if (board.is_over()) return seeds_in(board.mover);
  int best = 0;
  for (int pit = 0; pit < kPits; ++pit) {
    if (board.mover[pit] == 0) continue;
    const Step step = sow(board, seeds, pit, capture_);
    best = std::max(best, step.share(values_[number_of(step.board)]));
  }
  return best;
}

}  // namespace proof
