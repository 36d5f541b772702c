// Writes stored games out in one of the formats.
#pragma once

#include <cstdint>
#include <string>

#include "pitlog/base/output.h"
#include "pitlog/records/notation.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

struct ExportOptions {
  std::string format;  ///< pgn, jsonl, json, csv, text or openspiel
  Notation notation = Notation::pits;
  bool comments = true;
  bool grades = true;  ///< as comments and annotations
  bool plies = false;  ///< CSV with a ply a row
  bool plain = false;  ///< CSV for programs, not for spreadsheets
};

/// Returns the number of games.
std::uint64_t export_games(const Connection& sql, const Filter& filter, const ExportOptions& options, Output& out);

}  // namespace pitlog
