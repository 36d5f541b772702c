#include "pitlog/games/oware/board.h"

#include <cassert>
#include <utility>

#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// The next house of a sowing that began at `from`, which it passes over.
Pit house_after(Pit house, Pit from, int pits) {
  do {
    house = house.number < pits ? Pit{house.row, house.number + 1} : Pit{opponent(house.row), 1};
  } while (house.row == from.row && house.number == from.number);
  return house;
}

}  // namespace

OwarePosition::OwarePosition(const RuleSet& rules) : SowingBoard(rules) { find_legal_pits(); }

OwarePosition OwarePosition::parse(const RuleSet& rules, std::string_view text) {
  OwarePosition position(rules);
  position.read(text);
  if (position.marked_[0] + position.marked_[1] != 0) throw RulesError(say("{0} has no tuzdyk", rules.name()));
  position.find_legal_pits();
  return position;
}

void OwarePosition::find_legal_pits() {
  legal_pits_ = 0;
  if (over_) return;
  const bool must_feed = rows_[index_of(opponent(mover_))] == Row{};
  unsigned slams = 0;
  for (int pit = 1; pit <= rules_.pits(); ++pit) {
    const bool may_sow = must_feed ? feeds(pit) : seeds(mover_, pit) > 0;
    legal_pits_ |= static_cast<unsigned>(may_sow) << pit;
    if (slam(rules_) == Slam::forbidden && may_sow && is_grand_slam(Move::sow(pit))) slams |= 1U << pit;
  }
  if (slams != legal_pits_) legal_pits_ &= ~slams;
}

Refusal OwarePosition::refusal(Move move) const {
  const Refusal plain = plain_refusal(move);
  if (plain != Refusal::none || is_legal(move)) return plain;
  return feeds(move.pit()) ? Refusal::takes_every_seed : Refusal::does_not_feed;
}

MoveList OwarePosition::legal_moves() const {
  MoveList moves;
  for (int pit = 1; pit <= rules_.pits(); ++pit) {
    if (is_legal(Move::sow(pit))) moves.push_back(Move::sow(pit));
  }
  return moves;
}

OwarePosition::Sowing OwarePosition::sow(int pit) {
  const Pit from{mover_, pit};
  Sowing sowing{from, 0, 0};
  for (int hand = std::exchange(rows_[index_of(mover_)][pit - 1], 0); hand > 0; --hand) {
    sowing.last = house_after(sowing.last, from, rules_.pits());
    ++rows_[index_of(sowing.last.row)][sowing.last.number - 1];
  }
  if (sowing.last.row == mover_) return sowing;
  for (int house = sowing.last.number; house > 0; --house) {
    const int count = seeds(sowing.last.row, house);
    if (count != 2 && count != 3) break;
    sowing.first_taken = house;
    sowing.seeds_taken += count;
  }
  return sowing;
}

bool OwarePosition::is_grand_slam(Move move) const {
  OwarePosition sown = *this;
  const int taken = sown.sow(move.pit()).seeds_taken;
  return taken > 0 && taken == sown.seeds_in_row(opponent(mover_));
}

Effect OwarePosition::play(Move move) {
  assert(is_legal(move));
  Effect effect;
  effect.sown = seeds(mover_, move.pit());
  const auto [last, first_taken, seeds_taken] = sow(move.pit());
  effect.capture_row = last.row;
  effect.capture_pit = last.number;
  if (seeds_taken > 0 && (slam(rules_) != Slam::takes_none || seeds_taken < seeds_in_row(last.row))) {
    Row& row = rows_[index_of(last.row)];
    std::fill(row.begin() + first_taken - 1, row.begin() + last.number, 0);
    stores_[index_of(mover_)] += seeds_taken;
    effect.captured = seeds_taken;
  }
  mover_ = opponent(mover_);
  if (majority_wins(rules_) && has_majority()) stop();
  find_legal_pits();
  if (!over_ && legal_pits_ == 0) sweep(effect);
  return effect;
}

SowingPath OwarePosition::path_of(Move move) const {
  std::vector<Pit> lap{{mover_, move.pit()}};
  for (int hand = seeds(mover_, move.pit()); hand > 0; --hand) {
    lap.push_back(house_after(lap.back(), lap.front(), rules_.pits()));
  }
  return {lap};
}

}  // namespace pitlog
