// The built-in players: random, greedy and search.
#pragma once

#include <memory>

#include "pitlog/play/player.h"

namespace pitlog {

std::unique_ptr<Player> make_computer(const PlayerSpec& spec);

/// Positive if `side` seems to be ahead: in seeds stored, or in the way that its balls have left to go.
int lead_of(const Position& position, Side side);
/// Whether it is ahead now, or will be after a few turns of best play.
bool seems_ahead(const Position& position, Side side);

}  // namespace pitlog
