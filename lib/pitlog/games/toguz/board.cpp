#include "pitlog/games/toguz/board.h"

#include <cassert>

#include "pitlog/support/lanes.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// A row is a vector with a pit in each lane. A mask is 255 in some lanes, which is -1, so `row - mask` adds a seed
// there.
using Pits = Lanes<16>;

constexpr int kMiddle = 32;

// The mask of the pits from 1 to `last`, which may be below 1 or beyond the row.
Pits pits_up_to(int last) {
  static constexpr auto kStep = [] {
    std::array<std::uint8_t, 2 * std::size_t{kMiddle}> bytes{};
    std::fill_n(bytes.begin(), kMiddle, UINT8_MAX);
    return bytes;
  }();
  return Pits::load(&kStep[kMiddle - last]);
}

// The mask of all the pits but one. Pit 0 is none.
Pits all_but(int pit) { return pits_up_to(pit - 1) | ~pits_up_to(pit); }

// `places / (2 * pits)`, by a multiplication. It is exact for any number of seeds that a board holds.
int laps_in(int places, int pits) {
  static constexpr auto kInverses = [] {
    std::array<int, ToguzPosition::kMaxPits + 1> inverses{};
    for (int each = 1; each <= ToguzPosition::kMaxPits; ++each) inverses[each] = (1 << 16) / (2 * each) + 1;
    return inverses;
  }();
  return places * kInverses[pits] >> 16;
}

}  // namespace

ToguzPosition ToguzPosition::parse(const RuleSet& rules, std::string_view text) {
  ToguzPosition position(rules);
  position.read(text);
  const auto [south, north] = position.marked_;
  if (south + north != 0 && !has_tuzdyks(rules)) throw RulesError(say("{0} has no tuzdyk", rules.name()));
  if (south == rules.pits() || north == rules.pits() || (south != 0 && south == north)) {
    throw RulesError(say("a tuzdyk is never the last otau, and the two never have the same number"));
  }
  return position;
}

bool ToguzPosition::meets_end() const { return seeds_in_row(mover_) == 0 || (majority_wins(rules_) && has_majority()); }

MoveList ToguzPosition::legal_moves() const {
  MoveList moves;
  for (int pit = 1; pit <= rules_.pits(); ++pit) {
    if (is_legal(Move::sow(pit))) moves.push_back(Move::sow(pit));
  }
  return moves;
}

bool ToguzPosition::may_become_tuzdyk(int pit) const {
  return has_tuzdyks(rules_) && marked_pit(opponent(mover_)) == 0 && pit != rules_.pits() && pit != marked_pit(mover_);
}

// The places of a sowing count from 1: the mover's pits, and then the opponent's. Seeds go from place `first` round to
// place `last`. So a place gains a seed for each lap, one more if it is not past `last`, and one fewer if it is before
// `first`. With nine pits, 22 seeds from pit 7 make one lap and end at place 10: places 7 to 10 gain two, and the
// others one.
Effect ToguzPosition::play(Move move) {
  assert(is_legal(move));
  const int pits = rules_.pits();
  const std::size_t own = index_of(mover_);
  const std::size_t other = 1 - own;
  Effect effect;
  effect.sown = rows_[own][move.pit() - 1];

  // Step 1. Find the last place. The first seed goes back into its pit, unless it is alone.
  const int first = move.pit() + static_cast<int>(effect.sown == 1);
  const int laps = laps_in(first + effect.sown - 2, pits);
  const int last = first + effect.sown - 1 - laps * 2 * pits;
  const auto gain_at = [&](int place) {
    return laps + static_cast<int>(place <= last) - static_cast<int>(place < first);
  };

  // Step 2. See what the last seed takes. Captures cannot be predicted, so only the rare tuzdyk has a branch.
  const int away = static_cast<int>(last > pits);
  const int pit = last - away * pits;
  const int count = rows_[other][pit - 1] + laps + 1;
  const int may_take = away & static_cast<int>(pit != marked_[other]);
  int takes = may_take & ~count;
  const std::array<int, 2> tuzdyks{marked_[own], marked_[other]};
  if (may_take * count == 3 && may_become_tuzdyk(pit)) [[unlikely]] {
    takes = 1;
    effect.marks_pit = true;
    marked_[other] = static_cast<std::uint8_t>(pit);
  }
  effect.captured = takes * count;
  effect.capture_row = static_cast<Side>(own ^ static_cast<std::size_t>(away));
  effect.capture_pit = pit;

  // Step 3. Sow. What falls into a tuzdyk goes to the store of the side whose row it is not in.
  const Pits row = pits_up_to(pits);
  const Pits lifted = Pits::load(rows_[own].data()) & all_but(move.pit());
  const Pits own_row = (lifted + laps - pits_up_to(last) + pits_up_to(first - 1)) & row & all_but(tuzdyks[0]);
  const Pits sown = Pits::load(rows_[other].data()) + laps - pits_up_to(last - pits);
  const Pits other_row = sown & row & all_but(tuzdyks[1]) & all_but(takes * pit);
  own_row.store(rows_[own].data());
  other_row.store(rows_[other].data());
  stores_[other] += static_cast<int>(tuzdyks[0] != 0) * gain_at(tuzdyks[0]);
  stores_[own] += static_cast<int>(tuzdyks[1] != 0) * gain_at(pits + tuzdyks[1]) + effect.captured;

  mover_ = opponent(mover_);
  if (has_majority() && majority_wins(rules_)) [[unlikely]] {
    stop();
  } else if (other_row.is(0).bits() == UINT16_MAX) [[unlikely]] {
    sweep(effect);
  }
  return effect;
}

SowingPath ToguzPosition::path_of(Move move) const {
  Pit place{mover_, move.pit()};
  std::vector<Pit> lap{place};
  int hand = seeds(mover_, move.pit());
  if (hand > 1) {
    lap.push_back(place);
    --hand;
  }
  for (; hand > 0; --hand) {
    place = place.number < rules_.pits() ? Pit{place.row, place.number + 1} : Pit{opponent(place.row), 1};
    lap.push_back(place.number == marked_pit(place.row) ? Pit{opponent(place.row), 0} : place);
  }
  return {lap};
}

}  // namespace pitlog
