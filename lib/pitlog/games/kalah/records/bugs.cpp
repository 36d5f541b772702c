// Recognises the usual bugs of Kalah programs, by playing a move or a game as a program with each bug would.
#include <algorithm>
#include <array>
#include <utility>

#include "pitlog/games/kalah/game.h"
#include "pitlog/games/kalah/records/buggy_board.h"
#include "pitlog/records/check/referee.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr auto kBugs = std::to_array<std::pair<Bug, std::string_view>>({
    {Bug::sows_opponents_store, message("sows into the opponent's store, which is to be skipped")},
    {Bug::skips_emptied_pit, message("skips the emptied pit on a lap, as in Oware; Kalah sows into it")},
    {Bug::captures_opposite_empty, message("captures opposite an empty pit, which only capture=empty allows")},
    {Bug::never_captures, message("misses a capture")},
    {Bug::captures_on_either_side, message("captures on the opponent's side, which only capture=any allows")},
    {Bug::leaves_capturing_seed, message("leaves the capturing seed in its pit; it goes to the store too")},
    {Bug::no_extra_move, message("gives no extra move for a last seed in the store")},
    {Bug::extra_move_after_capture, message("gives an extra move for a capture; the turn passes")},
    {Bug::no_sweep, message("makes no final sweep of the seeds left in the pits")},
    {Bug::sweeps_to_other_side, message("gives the seeds that are left at the end to the wrong side")},
    {Bug::plays_on_with_empty_row, message("plays on after a row is empty, which only end=mover allows")},
    {Bug::mirrored_north, message("writes North's row mirrored; each row starts at its own pit 1")},
    {Bug::mirrored_south, message("writes South's row mirrored; each row starts at its own pit 1")},
    {Bug::sides_exchanged, message("writes North's side first; South's comes first")},
});

BuggyBoard after_move(BuggyBoard board, Move move) {
  board.play(move);
  return board;
}

// Follows a record as a program with one bug would have played it.
class BuggyGame {
 public:
  BuggyGame(const KalahPosition& start, Bug bug, const RawRecord& record)
      : start_(start), record_(record), board_(start, bug) {}

  [[nodiscard]] bool over() const { return !board_.mover(); }

  bool follows_moves(Notation notation) {
    auto logged = record_.boards.begin();
    Side previous = opponent(start_.mover());
    for (std::size_t i = 0; i < record_.plies.size(); ++i) {
      if (over() || claim_is_false(record_.plies[i], *board_.mover(), previous)) return false;
      previous = *board_.mover();
      const Move move = record_.plies[i].token.move(previous, notation, start_.rules());
      if (!board_.is_legal(move)) return false;
      board_.play(move);
      for (; logged != record_.boards.end() && logged->ply <= i + 1; ++logged) {
        if (logged->ply == i + 1 && !shows(*logged, board_)) return false;
      }
    }
    return true;
  }

  bool follows_boards() {
    return std::ranges::all_of(record_.boards,
                               [&](const RawBoard& logged) { return shows(logged, board_) || moves_to(logged); });
  }

  [[nodiscard]] bool ends_as(const Claims& claims) const {
    const Score score = board_.logged_score();
    if (claims.score && claims.score != score) return false;
    if (!claims.needs_explaining()) return true;
    const bool has_majority = 2 * std::max(score.south, score.north) > start_.total_seeds();
    return (over() || has_majority) && claims.result == score.result();
  }

 private:
  [[nodiscard]] bool shows(const RawBoard& logged, const BuggyBoard& board) const {
    try {
      return logged.position.text.empty() ||
             BuggyBoard(KalahPosition::parse(start_.rules(), logged.position.text)).logged_cells() ==
                 board.logged_cells();
    } catch (const RulesError&) {
      return false;
    }
  }

  bool moves_to(const RawBoard& logged) {
    for (int code = 1; code <= Move::swap().code(); ++code) {
      const Move move = Move::from_code(code);
      if (!board_.is_legal(move) || !shows(logged, after_move(board_, move))) continue;
      board_.play(move);
      return true;
    }
    return false;
  }

  const KalahPosition& start_;
  const RawRecord& record_;
  BuggyBoard board_;
};

}  // namespace

bool Kalah::agrees_loosely(const Board& logged, const Board& before, Move move, const Board& after) {
  const auto has_same_seeds = [&](Side side) {
    for (int pit = 1; pit <= after.rules().pits(); ++pit) {
      if (logged.seeds(side, pit) != after.seeds(side, pit)) return false;
    }
    return logged.store(side) == after.store(side);
  };
  if (has_same_seeds(Side::south) && has_same_seeds(Side::north)) return true;
  // The last board may be logged before the sweep.
  return after.over() && BuggyBoard::knows(before.rules()) &&
         BuggyBoard(logged).logged_cells() == after_move(BuggyBoard(before, Bug::no_sweep), move).logged_cells();
}

std::vector<std::string> Kalah::name_bugs(const Board& logged, const Board& before, Move move, bool loose) {
  if (!move.is_sowing() || !BuggyBoard::knows(before.rules())) return {};
  const BuggyBoard seen(logged);
  const BuggyBoard sound = after_move(BuggyBoard(before), move);
  std::vector<std::string> names;
  for (const auto& [bug, name] : kBugs) {
    const BuggyBoard made = after_move(BuggyBoard(before, bug), move);
    const bool bug_shows = made.logged_cells() != sound.logged_cells() || made.mover() != sound.mover();
    // A program that does not sweep may not know that the game is over either.
    const bool turn_agrees = loose || made.mover() == seen.mover() || bug == Bug::no_sweep;
    if (bug_shows && made.logged_cells() == seen.logged_cells() && turn_agrees)
      names.push_back(say("the program {0}", say(name)));
  }
  return names;
}

std::vector<FittingBug> Kalah::bugs_that_fit(const Board& start, const RawRecord& record, const Claims& claims,
                                             Notation notation) {
  std::vector<FittingBug> fitting;
  if (!BuggyBoard::knows(start.rules())) return fitting;
  const auto try_bug = [&](Bug bug, std::string_view name) {
    BuggyGame game(start, bug, record);
    const bool is_legal = record.has_only_boards() ? game.follows_boards() : game.follows_moves(notation);
    if (is_legal && game.ends_as(claims)) fitting.push_back({name, game.over()});
  };
  try_bug(Bug::none, "");
  for (const auto& [bug, name] : kBugs) try_bug(bug, name);
  return fitting;
}

}  // namespace pitlog
