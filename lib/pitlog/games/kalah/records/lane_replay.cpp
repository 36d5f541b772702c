// Replays the skimmed moves of many games at once, and checks their dashes and turn numbers.
#include <algorithm>
#include <array>
#include <cassert>

#include "pitlog/games/kalah/game.h"
#include "pitlog/games/kalah/lane_board.h"
#include "pitlog/games/known_options.h"
#include "pitlog/records/lane_games.h"
#include "pitlog/records/notation.h"

namespace pitlog {
namespace {

using Group = std::span<SkimmedMoves* const>;

constexpr int kMostLanePits = 9;

template <std::size_t N, int Pits>
class Replay {
  using Bytes = Lanes<N>;

 public:
  [[gnu::always_inline]] Replay(const RuleSet& rules, int first_digit) : board_(rules), to_code_(1 - first_digit) {}

  // At most N games.
  [[gnu::always_inline]] void run(Group group) {
    LaneGames<N> games(group);
    for (std::size_t first = 0; first < games.longest(); first += games.kSquare) {
      games.load(first);
      for (std::size_t ply = first; ply < std::min(first + games.kSquare, games.longest()); ++ply) {
        const Bytes played = step(Bytes::load(games.row(ply)), games.have(ply));
        played.store(games.row(ply));
      }
      games.store(first);
    }
    finish(group);
  }

 private:
  // Plays one ply of each game. Returns the plies as codes of Move, each marked with the side that played it.
  [[gnu::always_inline]] Bytes step(const Bytes& plies, const Bytes& playing) {
    const Bytes north = board_.north();
    const Bytes opens_turn = was_north_ & ~north;
    const Bytes false_dash = ~(plies & SkimmedMoves::kSameSide).is(0) & (north ^ was_north_);
    const Bytes false_number = ~(plies & SkimmedMoves::kNumbered).is(0) & ~opens_turn;
    false_claims_ = false_claims_ | ((false_dash | false_number) & playing);
    turns_ = turns_ - (opens_turn & playing);  // a mask is -1, so this counts up
    was_north_ = north;

    const Bytes digits = plies & SkimmedMoves::kDigit;
    const Bytes codes = digits + (to_code_ & ~digits.is(Move::swap().code()));
    board_.play(codes, playing);
    return codes | (north & SkimmedMoves::kNorth);
  }

  // Each number stands before a ply that opens a turn. So if there are as many as turns, they are all right.
  [[gnu::always_inline]] void finish(Group games) const {
    const Bytes faulty = board_.refused() | false_claims_;
    const Bytes over = board_.over();
    const std::array<Bytes, 2> stores = board_.stores();
    const Bytes turns = turns_;
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      SkimmedMoves& game = *games[lane];
      const bool misnumbered = game.turns != 0 && static_cast<int>(game.turns) != turns[lane];
      if (faulty[lane] != 0 || misnumbered || game.has_landings) continue;
      game.end = {over[lane] != 0, {stores[0][lane], stores[1][lane]}};
    }
  }

  KalahLanes<N, Pits> board_;
  Bytes to_code_;          // what turns a written digit into a pit: 1 if the notation counts from 0
  Bytes was_north_ = 255;  // as if North had just moved, so that the first ply opens a turn
  Bytes false_claims_ = 0;
  Bytes turns_ = 0;
};

template <int Pits>
struct ReplayAll {
  template <std::size_t N>
  struct In {
    [[gnu::always_inline]] static void run(const RuleSet& rules, int first_digit, Group games) {
      for (std::size_t first = 0; first < games.size(); first += N) {
        Replay<N, Pits>(rules, first_digit).run(games.subspan(first, std::min(N, games.size() - first)));
      }
    }
  };
};

// Chooses the code by the number of pits.
template <int Pits = 1>
void replay_all(const RuleSet& rules, int first_digit, Group games) {
  if constexpr (Pits < kMostLanePits) {
    if (rules.pits() != Pits) return replay_all<Pits + 1>(rules, first_digit, games);
  }
  with_widest_lanes<ReplayAll<Pits>::template In>(rules, first_digit, games);
}

}  // namespace

bool Kalah::fits_in_lanes(const RuleSet& rules) {
  static const KnownOptions known(Game::kalah, {"pits", "seeds", "capture=own,any,empty,none", "end=either,mover",
                                                "leftover=owner,finisher,none", "pie=off,turn,sowing"});
  return known.cover(rules) && rules.pits() <= kMostLanePits && 2 * rules.pits() * rules.seeds() <= UINT8_MAX;
}

void Kalah::replay_in_lanes(const RuleSet& rules, Notation notation, Group games) {
  assert(fits_in_lanes(rules));
  if (notation != Notation::pits && notation != Notation::zero) return;
  const int first_digit = notation == Notation::pits ? 1 : 0;
  replay_all(rules, first_digit, games);
}

}  // namespace pitlog
