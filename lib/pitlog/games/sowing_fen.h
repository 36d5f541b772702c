// Positions as other programs for Toguz Kumalak and Oware write them in a FEN tag.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pitlog {

/// Our text for a FEN of either kind, or nothing.
///
///   PlayStrategy   "2,t,9S/4S,3 10 12 N 7"   North's row from its last pit, then South's. A bare number counts empty
///                                            pits, and t is a tuzdyk. Then the stores, the mover and the turn
///   OGN            "4-0-1-2-10-12-N"         South's pits, North's pits, the stores and the mover
std::optional<std::string> position_of_fen(std::string_view fen);

/// OGN's FEN for our text of a position that is not over.
std::string ogn_fen(std::string_view position);

}  // namespace pitlog
