// Retrograde analysis: works backwards from the finished positions, a ply at a time.
//
// A position is won as soon as one of its moves leads to a position that is lost for the opponent. It is lost once all
// its moves lead to won ones, so its entry counts down the moves that are not yet refuted. Say it has three. When the
// first is found to lead to a win for the opponent, the entry is set to 2; the second makes it 1; and the third, in
// round 9, makes it "lost in 9 plies". Round n decides the positions that end in n plies, so a win is the quickest and
// a loss the slowest. What is never decided is a draw.
//
// All the positions one move before a given one lie in a single line of the table. So the newly decided positions are
// sorted by that line, which then stays in the cache and belongs to one thread. Only decided positions cost time.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <deque>
#include <mutex>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "pitlog/games/sharam/solve/space.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

using Cells = SharamSpace::Cells;

// An item is a decided position, seen by the side that has just moved: that side's balls give the place, and those of
// the side to move give the line. Bit 0: the side to move wins. Bits 1-15: the place. Bits 16-23: the line within its
// bucket.
constexpr int kPlaceShift = 1;
constexpr int kLineShift = 16;
constexpr int kLinesInBucket = 256;
constexpr std::size_t kMostMoves = 48;  // as in MoveList

struct Bucket {
  std::mutex guard;
  std::deque<std::uint32_t> items;
};
// The positions that the last round decided.
using Frontier = std::vector<Bucket>;

bool is_empty(const Frontier& frontier) {
  return std::all_of(frontier.begin(), frontier.end(), [](const Bucket& bucket) { return bucket.items.empty(); });
}

class Retrograde {
 public:
  Retrograde(const RuleSet& rules, const SharamSpace& space, SharamTable& table, int threads)
      : rules_(rules),
        space_(space),
        table_(table),
        threads_(threads),
        board_(space.board()),
        buckets_((space.lines() + kLinesInBucket - 1) / kLinesInBucket) {}

  void run() {
    Progress progress(say("solving {0}", rules_.name()), say("positions"));
    Frontier frontier(buckets_);
    mark_finished(frontier);
    for (int plies = 1; !is_empty(frontier); ++plies) {
      Frontier next(buckets_);
      for_each_parallel(threads_, buckets_, [&](std::size_t bucket) {
        Sender sender(*this, next);
        step_back(bucket, std::exchange(frontier[bucket].items, {}), plies, sender);
        sender.flush();
        progress.update(decided_, -1, say("ply {0}", plies));
      });
      frontier = std::move(next);
    }
    clear_counts();
  }

 private:
  // Gathers one thread's items, so that each bucket is locked once.
  class Sender {
   public:
    Sender(Retrograde& owner, Frontier& frontier) : owner_(owner), frontier_(frontier), waiting_(frontier.size()) {}

    void send(Cells mover, Cells waiter, bool wins) {
      const SharamSpace& space = owner_.space_;
      const Cells next_waiter = space.turned(mover);
      const std::uint32_t line = space.line_of(next_waiter);
      const std::uint32_t place = space.place_of(space.turned(waiter), next_waiter);
      const std::uint32_t item = (line % kLinesInBucket) << kLineShift | place << kPlaceShift | (wins ? 1 : 0);
      waiting_[line / kLinesInBucket].push_back(item);
    }
    void flush() {
      for (std::size_t i = 0; i < waiting_.size(); ++i) {
        if (waiting_[i].empty()) continue;
        owner_.decided_ += waiting_[i].size();
        const std::lock_guard lock(frontier_[i].guard);
        frontier_[i].items.insert(frontier_[i].items.end(), waiting_[i].begin(), waiting_[i].end());
      }
    }

   private:
    Retrograde& owner_;
    Frontier& frontier_;
    std::vector<std::vector<std::uint32_t>> waiting_;
  };

  // Draws compress better without their counts.
  void clear_counts() {
    for_each_parallel(threads_, space_.lines(), [&](std::size_t line) {
      table_.edit(line, [](std::span<std::uint8_t> entries) {
        for (std::uint8_t& entry : entries) entry = entry < SharamEntry::kFirstDecided ? 0 : entry;
      });
    });
  }

  // Calls `visit` with each set of cells that can be moved to, and how far their balls came, in bits.
  template <class Visit>
  [[gnu::always_inline]] void for_each_kind_of_move(Cells balls, Cells others, Visit visit) const {
    const Cells taken = balls | others;
    const Cells free = board_ & ~taken;
    visit(balls << 1 & free, 1);
    visit(balls >> 1 & free, -1);
    visit(balls << SharamPosition::kRowShift & free, SharamPosition::kRowShift);
    visit(balls >> SharamPosition::kRowShift & free, -SharamPosition::kRowShift);
    Cells up = balls;
    Cells down = balls;
    int distance = 2;
    do {
      up = (up << 1 & taken) << 1 & free;
      visit(up, distance);
      down = (down >> 1 & taken) >> 1 & free;
      visit(down, -distance);
      distance += 2;
    } while (rules_.jumps() == Jumps::chain && (up | down) != 0);
  }

  // A pass counts as one.
  [[nodiscard]] std::uint8_t count_moves(Cells balls, Cells others) const {
    int moves = 0;
    for_each_kind_of_move(balls, others, [&](Cells ends, int /*distance*/) { moves += space_.count(ends); });
    if (moves >= SharamEntry::kFirstDecided) throw Error(say("a position has more moves than the table can count"));
    return static_cast<std::uint8_t>(std::max(moves, 1));
  }

  // Round 0. A side that has met its goal is wholly in the far half, so only such positions are tried.
  void mark_finished(Frontier& frontier) {
    const SharamPosition start(rules_);
    std::vector<Cells> arrivals;  // where the mover's balls may stand once it has won
    for (std::uint32_t line = 0; line < space_.lines(); ++line) {
      const Cells goal = rules_.goal() == Goal::home ? start.home(Side::north) : start.far_half(Side::south);
      if ((space_.waiter_of(line) & ~goal) == 0) arrivals.push_back(space_.waiter_of(line));
    }
    for_each_parallel(threads_, space_.lines(), [&](std::size_t line) {
      const Cells waiter = space_.waiter_of(static_cast<std::uint32_t>(line));
      const SharamSpace::FreeCells free_cells(board_, waiter);
      std::vector<Cells> movers = arrivals;
      // If the waiting side may have won, the mover's balls can be anywhere.
      if ((waiter & ~start.far_half(Side::north)) == 0) {
        movers.clear();
        for (const std::uint32_t set : space_.movers().sets) movers.push_back(free_cells.spread(set));
      }
      std::erase_if(movers, [&](Cells mover) {
        return (mover & waiter) != 0 || !SharamPosition(rules_, mover, waiter, Side::south).over();
      });
      if (movers.empty()) return;
      Sender sender(*this, frontier);
      table_.edit(line, [&](std::span<std::uint8_t> entries) {
        for (const Cells mover : movers) {
          const bool wins = SharamPosition(rules_, mover, waiter, Side::south).result() == Result::south_wins;
          entries[space_.place_of(mover, waiter)] = SharamEntry::of(wins, 0);
          sender.send(mover, waiter, wins);
        }
      });
      sender.flush();
    });
  }

  void step_back(std::size_t bucket, const std::deque<std::uint32_t>& items, int plies, Sender& sender) const {
    // A counting sort by line. The items of line i end up from starts[i] to ends[i], without the bits of the line.
    std::array<std::uint32_t, kLinesInBucket + 1> starts{};
    for (const std::uint32_t item : items) ++starts[(item >> kLineShift) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint16_t> sorted(items.size());
    auto ends = starts;
    for (const std::uint32_t item : items) sorted[ends[item >> kLineShift]++] = static_cast<std::uint16_t>(item);

    for (std::uint32_t i = 0; i < kLinesInBucket; ++i) {
      if (starts[i] == ends[i]) continue;
      const std::uint32_t line = static_cast<std::uint32_t>(bucket) * kLinesInBucket + i;
      table_.edit(line, [&](std::span<std::uint8_t> entries) {
        step_back_in_line(line, entries.data(), {&sorted[starts[i]], ends[i] - starts[i]}, plies, sender);
      });
    }
  }

  // Every move can be taken back by a move, so the moves from a position lead to the positions before it.
  void step_back_in_line(std::uint32_t line, std::uint8_t* entries, std::span<const std::uint16_t> items, int plies,
                         Sender& sender) const {
    const Cells waiter = space_.waiter_of(line);
    const SharamSpace::FreeCells free_cells(board_, waiter);
    for (const std::uint16_t item : items) {
      const std::uint32_t own_place = item >> kPlaceShift;
      const std::uint32_t set = space_.movers().sets[own_place];
      const Cells balls = free_cells.spread(set);
      const bool loses = (item & 1) != 0;  // the move into this position does

      // Step 1. List the positions one move earlier that are not yet decided. Each is written to the list, and kept
      // by counting it, so that no branch waits for its entry.
      std::array<std::pair<Cells, std::uint32_t>, kMostMoves> earlier;
      std::size_t count = 0;
      bool can_move = false;
      for_each_kind_of_move(balls, waiter, [&](Cells ends, int distance) {
        can_move = can_move || ends != 0;
        for (; ends != 0; ends &= ends - 1) {
          const int to = std::countr_zero(ends);
          const std::uint32_t place =
              space_.movers().rank(set ^ free_cells.bit_of[to] ^ free_cells.bit_of[to - distance]);
          earlier[count] = {balls ^ 1U << to ^ 1U << (to - distance), place};
          count += entries[place] < SharamEntry::kFirstDecided ? 1 : 0;
        }
      });
      // A side with no move has passed, from the same cells.
      if (!can_move && entries[own_place] < SharamEntry::kFirstDecided) earlier[count++] = {balls, own_place};

      // Step 2. A winning move decides each at once; a losing one only if it was the last move left.
      for (const auto& [mover, place] : std::span(earlier.data(), count)) {
        std::uint8_t& entry = entries[place];
        if (loses) {
          if (entry == 0) entry = count_moves(mover, waiter);
          --entry;
          if (entry != 0) continue;
        }
        if (plies > SharamEntry::kMostPlies) throw Error(say("a win takes more plies than the table can hold"));
        entry = SharamEntry::of(!loses, plies);
        sender.send(mover, waiter, !loses);
      }
    }
  }

  const RuleSet rules_;
  const SharamSpace& space_;
  SharamTable& table_;
  int threads_;
  Cells board_;
  std::size_t buckets_;
  std::atomic<std::uint64_t> decided_{0};
};

}  // namespace

void solve_sharam(const RuleSet& rules, const SharamSpace& space, SharamTable& table, int threads) {
  Retrograde(rules, space, table, threads).run();
}

}  // namespace pitlog
