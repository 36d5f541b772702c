// The list of diagnostic codes, with what `validate --explain` says of each.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pitlog/records/diagnostic.h"

namespace pitlog {

enum class Code : std::uint8_t {
  syntax,
  encoding,
  limit,
  missing_rules,
  bad_rules,
  bad_position,
  illegal_move,
  wrong_side,
  move_after_end,
  move_mismatch,
  result_mismatch,
  score_mismatch,
  position_mismatch,
  ambiguous_notation,
  ambiguous_date,
  unfinished_game,
  other_rules,
  missing_tag,
  duplicate_game,
  result_unexplained,
  bad_date,
  move_number,
  duplicate_tag,
  score_unswept,
  notation_guessed,
  encoding_guessed,
  no_games,
  move_guessed,
  long_comment,
  not_checked,
};

struct CodeInfo {
  std::string_view name;
  Severity severity;
  std::string_view meaning;
  std::string_view cure;
};

/// In the order of Code.
std::span<const CodeInfo> all_codes();
const CodeInfo& info_of(Code code);
/// Throws Error, with the nearest name, if there is no such code.
const CodeInfo& code_named(std::string_view name);

Diagnostic make_diagnostic(Code code, std::string message, std::uint64_t ply = 0);

/// "path:line:column", as much of it as is known, or "path:Sheet!E3".
std::string place_of(const Diagnostic& diagnostic);
/// "game 1, ply 2", as much of it as is known.
std::string game_and_ply_of(const Diagnostic& diagnostic);
/// The game, the ply, the message and the hints.
std::string told_in_full(const Diagnostic& diagnostic);
std::string_view to_string(Severity severity);

}  // namespace pitlog
