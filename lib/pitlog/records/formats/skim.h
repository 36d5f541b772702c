// Reads plainly written text many bytes at a time.
#pragma once

#include <bit>
#include <string_view>

#include "pitlog/records/raw_record.h"
#include "pitlog/records/skimmed_moves.h"
#include "pitlog/support/lanes.h"

namespace pitlog {

/// Which of the sixteen bytes at `text` are quotes, backslashes or control characters.
inline std::uint64_t string_stops(const char* text) {
  const auto bytes = Lanes<16>::load(text);
  return (bytes.is('"') | bytes.is('\\') | (bytes & 0xE0).is(0)).bits();
}

/// The offset of the '"' that ends the string whose text begins at `at`. It is npos if a backslash, a control character
/// or the end of `text` comes first. kTextPadding after `text` must be readable.
inline std::size_t skim_string(std::string_view text, std::size_t at) {
  for (; at < text.size(); at += 16) {
    const std::uint64_t stops = string_stops(&text[at]);
    if (stops == 0) continue;
    at += std::countr_zero(stops);
    return at < text.size() && text[at] == '"' ? at : std::string_view::npos;
  }
  return std::string_view::npos;
}

/// Takes one-digit pits, swap, dashes and turn numbers that count from 1, and returns the offset after the last ply.
/// It may take less than that, or nothing. Two bytes before `at` and kTextPadding after `text` must be readable.
/// `moves` must be clear, and its `first_at` is counted in `text`.
std::size_t skim_moves(std::string_view text, std::size_t at, SkimmedMoves& moves);

/// Goes on where `skim_moves` has taken plies and stopped, at `at`: through plain comments in braces, and the moves
/// between them. It returns the offset after the last that it takes.
std::size_t skim_commented_moves(std::string_view text, std::size_t at, RawRecord& record);
/// Takes a record's only comments, from a JSON object of plain strings by ply that opens at `at`. It returns the offset
/// after the object, or else npos and takes nothing. kTextPadding after `text` must be readable.
std::size_t skim_comments_by_ply(std::string_view text, std::size_t at, bool has_doubled_quotes, RawRecord& record);
/// As `skim_moves`, for numbered moves as PlayOK writes them: `1. 76(10) 98 2. 25X`. It returns the offset of the blank
/// before the first word that it does not take.
std::size_t skim_landings(std::string_view text, std::size_t at, SkimmedMoves& moves);

}  // namespace pitlog
