// One move as people write it.
#pragma once

#include <optional>
#include <string_view>

#include "pitlog/records/raw_record.h"

namespace pitlog {

/// The move if `text` is exactly like e1-g1, and otherwise a token that is not cells.
inline Token plain_cells(std::string_view text) {
  const auto is_cell = [text](std::size_t at) {
    return static_cast<unsigned>(text[at] - 'a') < 26 && static_cast<unsigned>(text[at + 1] - '1') < 9;
  };
  if (text.size() != 5 || text[2] != '-' || !is_cell(0) || !is_cell(3)) return {};
  return Token::cells({text[0] - 'a', text[1] - '1'}, {text[3] - 'a', text[4] - '1'});
}

/// One move and nothing else.
std::optional<RawPly> parse_ply(std::string_view text);

/// Takes the move that `text` begins with, and the remarks that are written against it.
std::optional<RawPly> take_ply(std::string_view& text);

}  // namespace pitlog
