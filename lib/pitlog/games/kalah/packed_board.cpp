#include "pitlog/games/kalah/packed_board.h"

#include <array>
#include <cassert>
#include <mutex>
#include <vector>

#include "pitlog/games/known_options.h"

namespace pitlog {
namespace {

constexpr std::uint8_t kNever = 255;  // no pit holds this many

// Places along the way of a sowing count from 0: the mover's pits, its store at `pits`, then the opponent's pits.

// For a last seed at the place `last`. A span that is left 0 asks for exactly the least count.
void set_capture_ranges(Sowing& sowing, int pits, Capture capture, int last) {
  const bool at_home = last < pits;
  if (last == pits || capture == Capture::none || (!at_home && capture != Capture::any)) {
    sowing.own_least = kNever;
    return;
  }
  const int own_index = at_home ? last : 2 * pits - last;
  sowing.own_shift = static_cast<std::uint8_t>(8 * own_index);
  sowing.other_shift = static_cast<std::uint8_t>(8 * (pits - 1 - own_index));
  sowing.own_least = 1;
  sowing.other_least = capture == Capture::empty ? 0 : 1;
  std::uint8_t& facing_span = at_home ? sowing.other_span : sowing.own_span;
  facing_span = PackedKalah::kMaxSeeds;
}

Sowing make_sowing(int pits, Capture capture, int index, int seeds) {
  const int ring = 2 * pits + 1;
  Sowing sowing{};
  sowing.add_own = -(static_cast<std::uint64_t>(seeds) << 8 * index);
  for (int step = 1; step <= ring; ++step) {
    const int place = (index + step) % ring;
    const std::uint64_t count = seeds / ring + (step <= seeds % ring ? 1 : 0);
    if (place > pits) {
      sowing.add_other += count << 8 * (place - pits - 1);
    } else {
      sowing.add_own += count << (place == pits ? Sowing::kStoreShift : 8 * place);
    }
  }
  const int last = (index + seeds) % ring;
  sowing.extra_move = last == pits;
  set_capture_ranges(sowing, pits, capture, last);
  return sowing;
}

std::uint64_t pack_row(const KalahPosition& position, Side side) {
  std::uint64_t row = static_cast<std::uint64_t>(position.store(side)) << Sowing::kStoreShift;
  for (int pit = 1; pit <= position.rules().pits(); ++pit) {
    row |= static_cast<std::uint64_t>(position.seeds(side, pit)) << 8 * (pit - 1);
  }
  return row;
}

}  // namespace

const Sowing* sowing_table(int pits, Capture capture) {
  struct Slot {
    std::once_flag built;
    std::vector<Sowing> sowings;
  };
  constexpr std::size_t kCaptureRules = static_cast<std::size_t>(Capture::none) + 1;
  static std::array<std::array<Slot, kCaptureRules>, PackedKalah::kMaxPits + 1> slots;
  Slot& slot = slots.at(pits).at(static_cast<std::size_t>(capture));
  std::call_once(slot.built, [&] {
    slot.sowings.resize((UINT8_MAX + 1) * Sowing::kTableStride);
    for (int seeds = 1; seeds <= PackedKalah::kMaxSeeds; ++seeds) {
      for (int index = 0; index < pits; ++index) {
        slot.sowings[seeds * Sowing::kTableStride + index] = make_sowing(pits, capture, index, seeds);
      }
    }
  });
  return slot.sowings.data();
}

bool PackedKalah::knows(const RuleSet& rules) {
  static const KnownOptions known(Game::kalah, {"pits", "seeds", "capture=own,any,empty,none", "end=either,mover",
                                                "leftover=owner,finisher,none", "pie=off,turn,sowing"});
  return known.cover(rules);
}

std::uint64_t PackedKalah::hash_of(const KalahPosition& position) {
  assert(has_room_for(position));
  const Side mover = position.mover();
  return hash_rows(pack_row(position, mover), pack_row(position, opponent(mover)), index_of(mover));
}

PackedKalah::PackedKalah(const KalahPosition& position)
    : own_(pack_row(position, position.mover())),
      other_(pack_row(position, opponent(position.mover()))),
      north_(index_of(position.mover())),
      table_(sowing_table(position.rules().pits(), position.rules().capture())),
      rules_(position.rules()),
      over_(position.over()),
      swap_ahead_(position.swap_ahead()) {
  assert(fits(position));
}

KalahPosition PackedKalah::unpack() const {
  KalahPosition position(rules_);
  for (const Side side : {Side::south, Side::north}) {
    const std::uint64_t row = side == mover() ? own_ : other_;
    position.row(side)[0] = static_cast<std::uint16_t>(store(row));
    for (int pit = 1; pit <= rules_.pits(); ++pit) position.row(side)[pit] = row >> 8 * (pit - 1) & 0xFF;
  }
  position.mover_ = mover();
  position.over_ = over_;
  position.swap_ahead_ = swap_ahead_;
  return position;
}

}  // namespace pitlog
