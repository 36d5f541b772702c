#include "pitlog/records/check/lane_replay.h"

#include <algorithm>
#include <array>

#include "pitlog/rules/kalah_lanes.h"

namespace pitlog {
namespace {

using Games = std::span<SkimmedMoves* const>;

constexpr int kMostPits = 9;
constexpr std::size_t kSquare = 16;

template <std::size_t N, int Pits>
class Replay {
  using Bytes = Lanes<N>;

 public:
  [[gnu::always_inline]] Replay(const RuleSet& rules, int first_digit) : board_(rules), to_code_(1 - first_digit) {}

  // At most N games.
  [[gnu::always_inline]] void run(Games games) {
    SkimmedMoves none;
    std::array<std::uint8_t, N> sizes{};
    std::array<std::uint8_t*, N> plies{};
    for (std::size_t lane = 0; lane < N; ++lane) {
      SkimmedMoves& game = lane < games.size() ? *games[lane] : none;
      sizes[lane] = static_cast<std::uint8_t>(game.size);
      plies[lane] = game.plies.data();
    }
    const std::size_t longest = *std::max_element(sizes.begin(), sizes.end());
    for (std::size_t first = 0; first < longest; first += kSquare) {
      std::array<std::array<std::uint8_t, N>, kSquare> by_ply;
      for (std::size_t lane = 0; lane < N; lane += kSquare) {
        std::array<Lanes<kSquare>, kSquare> square;
        for (std::size_t i = 0; i < kSquare; ++i) square[i] = Lanes<kSquare>::load(plies[lane + i] + first);
        Lanes<kSquare>::transpose(square);
        for (std::size_t i = 0; i < kSquare; ++i) square[i].store(&by_ply[i][lane]);
      }
      for (std::size_t ply = first; ply < std::min(first + kSquare, longest); ++ply) {
        std::uint8_t* const row = by_ply[ply - first].data();
        step(Bytes::load(row), Bytes::load(sizes.data()).exceeds(static_cast<int>(ply))).store(row);
      }
      for (std::size_t lane = 0; lane < N; lane += kSquare) {
        std::array<Lanes<kSquare>, kSquare> square;
        for (std::size_t i = 0; i < kSquare; ++i) square[i] = Lanes<kSquare>::load(&by_ply[i][lane]);
        Lanes<kSquare>::transpose(square);
        for (std::size_t i = 0; i < kSquare; ++i) square[i].store(plies[lane + i] + first);
      }
    }
    finish(games);
  }

 private:
  [[gnu::always_inline]] Bytes step(const Bytes& plies, const Bytes& playing) {
    const Bytes north = board_.north();
    const Bytes opens_turn = was_north_ & ~north;
    const Bytes false_dash = ~(plies & SkimmedMoves::kSameSide).is(0) & (north ^ was_north_);
    const Bytes false_number = ~(plies & SkimmedMoves::kNumbered).is(0) & ~opens_turn;
    false_claims_ = false_claims_ | ((false_dash | false_number) & playing);
    turns_ = turns_ - (opens_turn & playing);
    was_north_ = north;

    const Bytes digits = plies & SkimmedMoves::kDigit;
    const Bytes codes = digits + (to_code_ & ~digits.is(Move::swap().code()));
    board_.play(codes, playing);
    return codes | (north & SkimmedMoves::kNorth);
  }

  // Each number stands before a ply that opens a turn. So if there are as many as turns, they are all right.
  [[gnu::always_inline]] void finish(Games games) const {
    const Bytes faulty = board_.refused() | false_claims_;
    const Bytes over = board_.over();
    const std::array<Bytes, 2> stores = board_.stores();
    const Bytes turns = turns_;
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      SkimmedMoves& game = *games[lane];
      if (faulty[lane] != 0 || (game.turns != 0 && static_cast<int>(game.turns) != turns[lane])) continue;
      game.end = {over[lane] != 0, {stores[0][lane], stores[1][lane]}};
    }
  }

  KalahLanes<N, Pits> board_;
  Bytes to_code_;
  Bytes was_north_ = 255;
  Bytes false_claims_ = 0;
  Bytes turns_ = 0;
};

template <int Pits>
struct Board {
  template <std::size_t N>
  struct Work {
    [[gnu::always_inline]] static void run(const RuleSet& rules, int first_digit, Games games) {
      for (std::size_t first = 0; first < games.size(); first += N) {
        Replay<N, Pits>(rules, first_digit).run(games.subspan(first, std::min(N, games.size() - first)));
      }
    }
  };

  static void replay(const RuleSet& rules, int first_digit, Games games) {
    if (rules.pits() == Pits) return with_widest_lanes<Work>(rules, first_digit, games);
    if constexpr (Pits < kMostPits) Board<Pits + 1>::replay(rules, first_digit, games);
  }
};

}  // namespace

void replay_in_lanes(const RuleSet& rules, Notation notation, Games games) {
  if (rules.game() != Game::kalah || 2 * rules.pits() * rules.seeds() > UINT8_MAX) return;
  if (notation == Notation::pits || notation == Notation::zero)
    Board<1>::replay(rules, notation == Notation::pits ? 1 : 0, games);
}

}  // namespace pitlog
