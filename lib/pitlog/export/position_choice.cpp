#include "pitlog/export/position_choice.h"

#include <algorithm>

#include "pitlog/games/dispatch.h"

namespace pitlog {
namespace {

// The rows alone, which come first in a position's text, or those of the board turned round if that text is less.
// Boards that differ only in the stores or in the sides teach the same thing, so they must fall into the same part.
// Users rely on that part from one release to the next.
std::string rows_from_either_side(const Position& position) {
  const std::string text = position.text();
  const std::string turned = with_game(position.rules().game(), [&]<class G>(G) { return G::turned_text(text); });
  return std::min(text.substr(0, text.find(' ')), turned.substr(0, turned.find(' ')));
}

}  // namespace

PositionChoice::Offer PositionChoice::offer_of(const Record& game) const {
  const Digest rules = Digest::of(game.rules.name());
  Offer offer;
  Position position = game.start();
  for (const Ply ply : game.plies) {
    const bool is_wanted = !split_ || split_->has(rows_from_either_side(position), seed_);
    offer.push_back(is_wanted ? std::optional(Digest::of(position.text()).then(rules)) : std::nullopt);
    position.play(ply.move);
  }
  return offer;
}

void PositionChoice::take(std::int64_t game, const Offer& offer) {
  first_plies_[game] = is_kept_.size();
  for (const std::optional<Digest>& position : offer) is_kept_.push_back(position && seen_.insert(*position));
}

std::vector<bool> PositionChoice::kept_plies(std::int64_t game, std::size_t plies) const {
  const auto first = is_kept_.begin() + static_cast<std::ptrdiff_t>(first_plies_.at(game));
  return {first, first + static_cast<std::ptrdiff_t>(plies)};
}

}  // namespace pitlog
