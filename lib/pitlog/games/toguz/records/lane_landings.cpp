// Replays the skimmed moves of many games at once, and checks their landings, marks, stores and turn numbers. The sides
// move in turn, so in every lane the same side moves. ToguzPosition::play explains the sowing.
#include <algorithm>
#include <array>
#include <cassert>

#include "pitlog/games/known_options.h"
#include "pitlog/games/toguz/game.h"
#include "pitlog/records/lane_games.h"
#include "pitlog/records/notation.h"

namespace pitlog {
namespace {

template <std::size_t N>
class ToguzLanes {
  using Bytes = Lanes<N>;

 public:
  /// What a move did, in the terms of SkimmedMoves.
  struct Played {
    Bytes landing;
    Bytes store;
  };

  [[gnu::always_inline]] explicit ToguzLanes(const RuleSet& rules)
      : pits_(rules.pits()),
        has_tuzdyks_(ToguzPosition::has_tuzdyks(rules)),
        most_without_winning_(ToguzPosition::majority_wins(rules) ? rules.pits() * rules.seeds() : UINT8_MAX) {
    for (Half& half : halves_) {
      for (Bytes& pit : half.pits) pit = rules.seeds();
    }
  }

  /// The lanes that are not `playing` stay as they are.
  [[gnu::always_inline]] Played play(std::size_t mover, const Bytes& chosen, const Bytes& playing) {
    Half& own = halves_[mover];
    Half& other = halves_[1 - mover];

    // Step 1. Lift the seeds, and find the last place.
    const Bytes pit = chosen & playing;
    Bytes sown = 0;
    for (int each = 1; each <= pits_; ++each) {
      const Bytes lifted = own.pits[each - 1] & pit.is(each);
      own.pits[each - 1] = own.pits[each - 1] - lifted;
      sown = sown | lifted;
    }
    refused_ = refused_ | (playing & (sown.is(0) | over_));
    const Bytes first = (pit - sown.is(1)) | (sown.is(0) & 1);  // a mask is -1
    Bytes last = first + sown - 1;
    Bytes laps = 0;
    for (Bytes past = last.exceeds(2 * pits_); past.bits() != 0; past = last.exceeds(2 * pits_)) {
      last = last - (past & 2 * pits_);
      laps = laps - past;
    }

    // Step 2. Sow.
    for (int each = 1; each <= pits_; ++each) {
      sow(own, each, laps - ~(Bytes(each) > last) + (first > each), other.store);
      sow(other, each, laps - ~(Bytes(pits_ + each) > last) + (first > pits_ + each), own.store);
    }

    // Step 3. Take.
    const Bytes away = last > pits_;
    const Bytes landing = last - (away & pits_);
    Bytes count = 0;
    for (int each = 1; each <= pits_; ++each) count = count | (other.pits[each - 1] & landing.is(each));
    const Bytes is_free = other.tuzdyk.is(0) & ~landing.is(pits_) & ~landing.is(own.tuzdyk);
    const Bytes marks = away & count.is(3) & is_free & (has_tuzdyks_ ? UINT8_MAX : 0);
    const Bytes takes = away & (marks | (count & 1).is(0));
    other.tuzdyk = other.tuzdyk | (landing & marks);
    own.store = own.store + (count & takes);
    Bytes left = 0;
    for (int each = 1; each <= pits_; ++each) {
      other.pits[each - 1] = other.pits[each - 1] & ~(landing.is(each) & takes);
      left = left | other.pits[each - 1];
    }
    over_ = over_ | (playing & (left.is(0) | has_majority()));
    return {landing | (marks & SkimmedMoves::kMarks), own.store};
  }

  [[gnu::always_inline]] Bytes refused() const { return refused_; }
  [[gnu::always_inline]] Bytes over() const { return over_; }
  /// After any sweep.
  [[gnu::always_inline]] Bytes store(std::size_t side) const {
    Bytes row = 0;
    for (int each = 0; each < pits_; ++each) row = row + halves_[side].pits[each];
    return halves_[side].store + (row & over_ & ~has_majority());
  }

 private:
  struct Half {
    std::array<Bytes, ToguzPosition::kMaxPits> pits;
    Bytes tuzdyk = 0;  // the pit of this row that is the other side's
    Bytes store = 0;
  };

  [[gnu::always_inline]] static void sow(Half& half, int pit, const Bytes& gain, Bytes& others_store) {
    const Bytes fallen = gain & half.tuzdyk.is(pit);
    half.pits[pit - 1] = half.pits[pit - 1] + gain - fallen;
    others_store = others_store + fallen;
  }

  [[gnu::always_inline]] Bytes has_majority() const {
    return halves_[0].store.exceeds(most_without_winning_) | halves_[1].store.exceeds(most_without_winning_);
  }

  std::array<Half, 2> halves_;
  Bytes refused_ = 0;
  Bytes over_ = 0;
  int pits_;
  bool has_tuzdyks_;
  int most_without_winning_;
};

template <std::size_t N>
struct ReplayLandings {
  using Bytes = Lanes<N>;
  using Games = std::span<SkimmedMoves* const>;

  [[gnu::always_inline]] static void run(const RuleSet& rules, Games games) {
    for (std::size_t first = 0; first < games.size(); first += N) {
      replay(rules, games.subspan(first, std::min(N, games.size() - first)));
    }
  }

  [[gnu::always_inline]] static void replay(const RuleSet& rules, Games games) {
    ToguzLanes<N> board(rules);
    LaneGames<N> plies(games);
    LaneGames<N> landings(games, &SkimmedMoves::landings);
    LaneGames<N> stores(games, &SkimmedMoves::stores);
    Bytes false_claims = 0;
    for (std::size_t first = 0; first < plies.longest(); first += plies.kSquare) {
      plies.load(first);
      landings.load(first);
      stores.load(first);
      for (std::size_t ply = first; ply < std::min(first + plies.kSquare, plies.longest()); ++ply) {
        const bool is_north = ply % 2 != 0;
        const Bytes written = Bytes::load(plies.row(ply));
        const Bytes pit = written & SkimmedMoves::kDigit;
        const Bytes store = Bytes::load(stores.row(ply));
        const auto played = board.play(ply % 2, pit, plies.have(ply));
        const Bytes is_true = (written & SkimmedMoves::kNumbered).is(is_north ? 0 : SkimmedMoves::kNumbered) &
                              played.landing.is(Bytes::load(landings.row(ply))) &
                              (store.is(0) | store.is(played.store));
        false_claims = false_claims | (plies.have(ply) & ~is_true);
        (pit | (is_north ? SkimmedMoves::kNorth : 0)).store(plies.row(ply));
      }
      plies.store(first);
    }

    const Bytes faulty = board.refused() | false_claims;
    const Bytes over = board.over();
    const std::array<Bytes, 2> score{board.store(0), board.store(1)};
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      SkimmedMoves& game = *games[lane];
      if (faulty[lane] != 0 || !game.has_landings || game.turns != (game.size + 1) / 2) continue;
      game.end = {over[lane] != 0, {score[0][lane], score[1][lane]}};
    }
  }
};

}  // namespace

bool Toguz::fits_in_lanes(const RuleSet& rules) {
  static const KnownOptions known(Game::toguz, {"pits", "seeds", "tuzdyk=on,off", "majority=wins,plays"});
  return known.cover(rules);
}

void Toguz::replay_in_lanes(const RuleSet& rules, Notation notation, std::span<SkimmedMoves* const> games) {
  assert(fits_in_lanes(rules));
  if (notation == Notation::pits) with_widest_lanes<ReplayLandings>(rules, games);
}

}  // namespace pitlog
