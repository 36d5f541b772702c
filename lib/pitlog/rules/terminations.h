// The ways in which a game ends, with their words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pitlog/support/messages.h"

namespace pitlog {

enum class Termination : std::uint8_t {
  resign,
  time,
  forfeit,
  agreement,
  adjudication,
  majority,
  repetition,
  played_out,
  unfinished,
  unexplained,
};

/// As in a Termination tag.
std::string_view to_string(Termination termination);

/// The tag of a game that both sides forfeited. Its result is "*", since neither gets a point.
constexpr std::string_view kDoubleForfeit = "double forfeit";
/// The tag, from the PGN standard, of a game that was put away with no result.
constexpr std::string_view kAbandoned = "abandoned";
/// Whether a game with this tag and no moves was never played.
bool is_no_show(std::string_view tag);

/// Whether a tag, in any case, explains a result that the moves do not reach.
bool explains_early_stop(std::string_view tag);
/// The same, but only for the words of Termination.
bool is_own_reason(std::string_view tag);
/// "resign, time, forfeit, agreement or adjudication".
std::string list_reasons_to_stop();
/// Whether a tag is one that the checker fills in from the moves.
bool follows_from_moves(std::string_view tag);

/// A tag that has a meaning, in words; any other as it is.
std::string describe_termination(std::string_view tag);

}  // namespace pitlog
