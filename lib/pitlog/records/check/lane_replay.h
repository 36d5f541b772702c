// Replays the skimmed moves of many games at once.
#pragma once

#include <span>

#include "pitlog/records/notation.h"
#include "pitlog/records/skimmed_moves.h"
#include "pitlog/rules/rule_set.h"

namespace pitlog {

/// Sets the `end` of each game whose moves are legal from the usual start and whose dashes and turn numbers are right.
/// It sets none for a game other than Kalah, over nine pits or 255 seeds, or a notation other than `pits` and `zero`.
void replay_in_lanes(const RuleSet& rules, Notation notation, std::span<SkimmedMoves* const> games);

}  // namespace pitlog
