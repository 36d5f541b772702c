// Answers questions about Po Sharam from its table, which is made once and then read from the cache a line at a time.

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "pitlog/games/known_options.h"
#include "pitlog/games/sharam/game.h"
#include "pitlog/games/sharam/solve/space.h"
#include "pitlog/solve/cache.h"
#include "pitlog/solve/solver.h"
#include "pitlog/solve/table_file.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr int kLayoutVersion = 1;
constexpr int kLeastBallsForLongWait = 5;
constexpr int kMostBalls = Move::kMaxColumns / 2;
constexpr std::uint64_t kLeastMemory = std::uint64_t{256} << 20;  // to make the table of kMostBalls

class SharamSolver final : public Solver {
 public:
  SharamSolver(const RuleSet& rules, const SolverLimits& limits)
      : rules_(rules),
        limits_(limits),
        space_(rules),
        name_(table_name(rules, kLayoutVersion)),
        file_(TableFile::open(name_, space_.lines())),
        line_(space_.line_size()) {}

  Value solve(const Position& position, Side side, Seconds /*time*/, std::optional<int> /*guess*/) override {
    const SharamPosition& board = *position.sharam();
    if (board.over()) return decided(board.result() == win_for(side), 0);
    // The table has South to move.
    const auto seen = [&](Side owner) {
      return board.mover() == Side::south ? board.balls(owner) : space_.turned(board.balls(owner));
    };
    const auto waiter = seen(opponent(board.mover()));
    const std::uint8_t entry = look_up(space_.line_of(waiter), space_.place_of(seen(board.mover()), waiter));
    if (entry == 0) return {};
    return decided(SharamEntry::wins(entry) == (side == board.mover()), SharamEntry::plies(entry));
  }

  std::optional<bool> reaches(const Position& position, Side side, int value, Seconds time) override {
    return solve(position, side, time, std::nullopt).low >= value;
  }

  [[nodiscard]] bool is_ready() const override { return file_ || table_ || rules_.balls() < kLeastBallsForLongWait; }

 private:
  static Value decided(bool wins, int plies) {
    const int outcome = wins ? 1 : -1;
    return {.low = outcome, .high = outcome, .estimate = outcome, .plies = plies};
  }

  std::uint8_t look_up(std::uint32_t line, std::uint32_t place) {
    if (!table_ && !read(line)) make_table(line);
    if (table_) unpack_block(table_->packed(line), line_);
    return line_[place];
  }

  bool read(std::uint32_t line) { return file_ && file_->read(line, line_); }

  // Leaves the line read, or else the whole table in memory.
  void make_table(std::uint32_t line) {
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    file_ = TableFile::open(name_, space_.lines());  // another thread may have made it meanwhile
    if (read(line)) return;
    if (rules_.balls() == kMostBalls && limits_.memory < kLeastMemory) {
      throw Error(say("solving {0} takes {1} MB or more, once; raise --memory", rules_.name(), kLeastMemory >> 20));
    }
    if (rules_.balls() >= kLeastBallsForLongWait) {
      notify(say("solving {0}, to keep in {1}", rules_.name(), cache_folder()));
    }
    auto table = std::make_unique<SharamTable>(space_.lines(), space_.line_size(), limits_.memory / 2);
    solve_sharam(rules_, space_, *table, thread_count(limits_.threads));
    const bool kept = TableFile::write(name_, space_.lines(), [&](std::size_t index) { return table->packed(index); });
    if (kept) file_ = TableFile::open(name_, space_.lines());
    if (!read(line)) table_ = std::move(table);
  }

  RuleSet rules_;
  SolverLimits limits_;
  SharamSpace space_;
  std::string name_;
  std::optional<TableFile> file_;
  std::vector<std::uint8_t> line_;
  std::unique_ptr<SharamTable> table_;
};

}  // namespace

std::unique_ptr<Solver> Sharam::make_solver(const RuleSet& rules, const SolverLimits& limits) {
  // The retrograde analysis has a move generator of its own.
  static const KnownOptions known(Game::sharam, {"balls", "jumps=single,chain", "goal=home,filled,half"});
  if (!known.cover(rules)) throw Error(say("there is no solver for {0}", rules.name()));
  return std::make_unique<SharamSolver>(rules, limits);
}

}  // namespace pitlog
