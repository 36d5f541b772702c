// Records as text. Each function appends to `out`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "pitlog/records/notation.h"
#include "pitlog/records/record.h"

namespace pitlog {

/// Ply `index` of a record, as `notation` writes it.
std::string ply_text(const Record& record, std::size_t index, Notation notation);
/// With a space between each two.
void append_plies(std::string& out, const Record& record, Notation notation);

/// The names of the players' tags. Tools for chess know only the second pair.
enum class SideTags { south_north, white_black };
/// With no notation, a game is written as its own players write it.
void write_pgn(std::string& out, const Record& record, std::optional<Notation> notation = {}, SideTags sides = {});
/// `text` as a PGN tag's value, with its quotes.
std::string pgn_string(std::string_view text);

/// One line.
void write_jsonl(std::string& out, const Record& record, Notation notation = {});

/// The plies and the result, on one line.
void write_text(std::string& out, const Record& record, std::optional<Notation> notation = {});

/// OpenSpiel's actions, on one line. Throws Error for a game that OpenSpiel cannot play.
void write_openspiel(std::string& out, const Record& record);

}  // namespace pitlog
