// Moves as people write them: turn numbers, joined plies, comments, side lines and a closing result.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pitlog/records/raw_record.h"

namespace pitlog {

/// Reads PGN moves from `at` into `record`, up to the next game. Returns where it stopped.
std::size_t read_pgn_moves(std::string_view text, std::size_t at, RawRecord& record);

/// Reads all of `moves`, which stands at offset `at`, into `record`: a cell, a line or an argument.
void read_moves(std::string_view moves, std::size_t at, RawRecord& record);

/// The same for the moves from `at` to the end of `text`, which is a start of a piece. So they may be skimmed.
void read_moves_in_piece(std::string_view text, std::size_t at, RawRecord& record);

/// The move if `text` is exactly like e1-g1, and otherwise a token that is not cells.
inline Token plain_cells(std::string_view text) {
  const auto is_cell = [text](std::size_t at) {
    return static_cast<unsigned>(text[at] - 'a') < 26 && static_cast<unsigned>(text[at + 1] - '1') < 9;
  };
  if (text.size() != 5 || text[2] != '-' || !is_cell(0) || !is_cell(3)) return {};
  return Token::cells({text[0] - 'a', text[1] - '1'}, {text[3] - 'a', text[4] - '1'});
}

/// One move and nothing else.
std::optional<Token> parse_token(std::string_view text);

/// Reads the `{` or `;` comment at `at` into `record` and returns its end.
/// One that never closes fails the record, and ends at the next tag line.
std::size_t read_comment(std::string_view text, std::size_t at, RawRecord& record);

/// Whether `text` is nothing but marks and side lines, and so can be written after a ply as it is.
bool is_annotation(std::string_view text);

/// Whether a tag, `[Name "`, begins at `at`.
bool is_tag_at(std::string_view text, std::size_t at);

/// Undoes \uXXXX, and a backslash before any of `escaped`. Any other backslash is itself.
std::string unescape(std::string_view text, std::string_view escaped);

}  // namespace pitlog
