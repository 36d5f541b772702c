// Checks what is claimed of the start, by walking the game down to the endgames.
//
// To show that the mover gets so many seeds takes one move, and the witness hints which. To show that it does not takes
// every move. A value is shown by one of each.
#pragma once

#include <optional>
#include <ostream>
#include <span>

#include "endgames.h"

namespace proof {

/// South's final lead with best play.
struct Claim {
  std::optional<int> first_pit;  ///< from 0; with none, South chooses it too
  int lead = 0;
};

/// Writes a line to `progress` for each bound that it has proved. Throws Refuted.
void check_claims(Capture capture, int seeds_in_pit, std::span<const Claim> claims, const Endgames& endgames,
                  const Witness& witness, std::ostream& progress);

}  // namespace proof
