// Writes stored games out in one of the formats.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>

#include "pitlog/export/ply_survey.h"
#include "pitlog/export/position_choice.h"
#include "pitlog/records/notation.h"
#include "pitlog/store/filter.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/sqlite.h"
#include "pitlog/support/output.h"

namespace pitlog {

struct ExportOptions {
  std::string format;                ///< pgn, jsonl, json, csv, text or openspiel
  std::optional<Notation> notation;  ///< otherwise PGN and text have each game's own, and the other formats `pits`
  bool comments = true;
  bool grades = true;                       ///< as comments and annotations
  bool plies = false;                       ///< a ply a row
  std::optional<PositionChoice> positions;  ///< of those rows, only one for each position
  bool white_and_black = false;             ///< as the tags of the players in PGN
  bool plain = false;                       ///< CSV for programs, not for spreadsheets

  [[nodiscard]] Notation numbering() const { return notation.value_or(Notation::pits); }
};

/// Each gets a slot below `slot_count(thread_count(0))`, as RecordSteps do.
struct ExportSteps {
  std::function<void(const ExportedGame&, std::size_t slot)> work;
  std::function<void(std::size_t slot)> deliver;
};

/// The games that a filter chooses, with the notes that the options ask for. They can be gone through again.
class GamesToExport {
 public:
  GamesToExport(const Connection& sql, const Filter& filter, const ExportOptions& options);

  /// On all cores. If there is none, the first call says so.
  void for_each(const ExportSteps& steps);
  [[nodiscard]] PlySurvey survey_plies();

 private:
  void choose_positions(PositionChoice choice);
  Grades grades_of(std::int64_t id, const Record& record);

  const Connection& sql_;
  std::mutex guard_;  // of the database
  Filter filter_;
  bool keeps_comments_;
  bool keeps_ids_;
  bool was_gone_through_ = false;
  GradedGames graded_;
  IdRanges graded_ids_;
  std::optional<PositionChoice> positions_;
};

void export_games(const Connection& sql, const Filter& filter, const ExportOptions& options, Output& out);

}  // namespace pitlog
